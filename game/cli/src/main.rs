//! The `parlor` command.

// Those macros panic on a closed pipe.
#![deny(clippy::print_stderr, clippy::print_stdout)]

mod arguments;
mod choice;
#[cfg(all(windows, feature = "window"))]
mod console;
mod demo;
mod doctor;
mod gomoku;
mod headless;
mod hosting;
mod input;
mod json_lines;
mod mahjong;
mod outside;
mod party;
mod pool;
mod pool_flags;
mod profile;
mod progress_bar;
mod remark;
mod report;
mod review;
mod seated_engine;
mod tables;
mod tournament;
mod usage;
mod verify;
mod web;
mod window;

use std::io;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use parlor_player::games::{AnyGame, Options};
use parlor_player::open::{Command as PlayerCommand, Event, PartyCommand, PartyRequest, WayIn};
use parlor_player::{Network, Profile, Request};
use parlor_rules::Rules;
use tracing_subscriber::EnvFilter;

use crate::arguments::{Arguments, Command, Identity, Peer, misused};
use crate::remark::remark;
use crate::report::Reporter;
use crate::seated_engine::{EngineSeat, Starter};

/// What seats an outside engine at each game that has a protocol for one.
const ENGINES: &[Starter] = &[gomoku::seated_engine, mahjong::seated_engine];
const ENGINE_GAMES: &[&str] = &["gomoku", "mahjong"];

fn main() -> ExitCode {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "off,parlor=warn".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .init();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has all that they want.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) if error.is::<usage::Misuse>() => misused(error),
        Err(error) => {
            remark!("parlor: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    if gomoku::is_called_as_an_engine() {
        return gomoku::engine(1);
    }
    #[cfg(all(windows, feature = "window"))]
    if console::restart_without_it() {
        return Ok(());
    }
    let Arguments { command, identity } =
        Arguments::try_parse().unwrap_or_else(|error| usage::with_excerpts(error).exit());
    let Some(command) = command else {
        let (profile, opening) = open_profile(&identity, [])?;
        return window::run(profile, opening, |_| {});
    };
    match command {
        Command::Play {
            choice,
            bot,
            hot_seat,
            identity,
        } => {
            let game = choice.game;
            let options = choice.options(None).unwrap_or_else(|why| misused(why));
            if hot_seat && AnyGame::pieces(&options) > 0 {
                misused(format!(
                    "{game} cannot be played on one screen, since hands are hidden"
                ));
            }
            let local = WayIn::Local {
                options,
                bots: (!hot_seat).then_some(bot),
            };
            let (profile, opening) =
                open_profile(&identity, [local.into(), Request::Ready(true).into()])?;
            window::run(profile, opening, |_| {})
        }
        Command::Host { hosting, peer } => {
            let way_in = hosting.way_in(peer.headless);
            let way_in = way_in.unwrap_or_else(|why| misused(why));
            let keep = hosting.keep.map(|name| PartyRequest::Keep(Some(name)));
            go_to_table(peer, |_| Ok(way_in), keep)
        }
        Command::Join {
            destination,
            watch,
            peer,
        } => {
            let join = WayIn::Join {
                destination: destination.join(" ").parse()?,
                watch,
                network: Network::default(),
            };
            go_to_table(peer, |_| Ok(join), None)
        }
        Command::Resume { hint, party, peer } => {
            let hint = hint.map(|hint| hint.parse()).transpose()?;
            let resume = |profile: &Profile| {
                Ok(WayIn::Resume {
                    game: party.map(|it| party::kept_as(profile, &it)).transpose()?,
                    hint,
                    network: Network::default(),
                })
            };
            go_to_table(peer, resume, None)
        }
        Command::Doctor(arguments) => doctor::run(&arguments),
        Command::Web => web::run(),
        Command::Tables { json } => tables::run(json),
        Command::Demo { game, variant } => demo::run(game, variant),
        Command::Verify { file, json } => verify::run(&file, json),
        Command::Review(arguments) => review::run(&arguments),
        Command::Profile(command) => command.run(),
        Command::Pool(command) => command.run(),
        Command::Mahjong(command) => command.run(),
        Command::Gomoku(command) => command.run(),
    }
}

/// Opens the data folder, and lists the first commands for its player: any new name, then `commands`.
fn open_profile(
    identity: &Identity,
    commands: impl IntoIterator<Item = PlayerCommand>,
) -> Result<(Profile, Vec<PlayerCommand>)> {
    let profile = Profile::open(identity.data_dir.as_deref())?;
    let rename = identity.name.clone().map(PlayerCommand::Rename);
    Ok((profile, rename.into_iter().chain(commands).collect()))
}

/// Takes a way in, over the network that `peer` asks for, and then makes any `request` of the party.
fn go_to_table(
    peer: Peer,
    way_in: impl FnOnce(&Profile) -> Result<WayIn>,
    request: Option<PartyRequest<Options>>,
) -> Result<()> {
    for folder in peer.csv.iter().chain(&peer.recordings) {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot use {folder:?}"))?;
    }
    let (profile, mut opening) = open_profile(&peer.identity, [])?;
    let mut way_in = way_in(&profile)?;
    let engine = peer.engine();
    if let (Some(_), WayIn::Host { options, .. } | WayIn::Party { options, .. }) =
        (&engine, &way_in)
    {
        let game = AnyGame::edition(options).game;
        if !ENGINE_GAMES.contains(&game) {
            misused(format!("--engine cannot play {game}"));
        }
    }
    let engine = engine.map(|it| EngineSeat::new(it, ENGINES)).transpose()?;
    let network = peer.network(match profile.servers() {
        // The window sets damaged settings aside, and says so.
        Err(_) if !peer.headless => Default::default(),
        saved => saved?,
    });
    let site = network.servers.site.clone();
    if let Some(usual) = way_in.network_mut() {
        *usual = network;
    }
    opening.push(way_in.clone().into());
    opening.extend(request.map(PlayerCommand::from));
    if peer.recordings.is_some() {
        opening.push(PartyCommand::CollectRecordings.into());
    }
    let invites = !matches!(way_in, WayIn::Join { .. });
    let mut reporter = Reporter::new(peer.json, invites, site, peer.csv, peer.recordings);
    let observe = move |event: &Event| reporter.report(event);
    if peer.headless {
        headless::run(profile, peer.bot, engine.as_ref(), opening, observe).map_err(|error| {
            let cause = error.downcast_ref::<parlor_player::Error>();
            match cause.and_then(|cause| way_in.hosts_page(cause)) {
                Some(link) => anyhow::anyhow!("{error}; or play in a browser at {link}"),
                None => error,
            }
        })
    } else {
        window::run(profile, opening, observe)
    }
}
