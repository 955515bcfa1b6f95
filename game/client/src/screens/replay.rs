//! Opens a recording, and feeds its scenes to the game's own table.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::window::FileDragAndDrop;
use bevy_egui::egui::{Align, Key, Layout, vec2};
use parlor_player::{Game, Moment, Options, Replay, View};

use super::collection::Collection;
use super::{Problem, at_table};
use crate::kit::post::Post;
use crate::party::{self, Sitter};
use crate::prelude::*;
use crate::session::Session;
use crate::table::Feed;
use crate::{files, games, wording};

const BAR_HEIGHT: f32 = 58.0;
const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Opened>()
        .add_systems(PreUpdate, (open_dropped, begin))
        .add_systems(
            Update,
            (draw_controls, offer_other_games, play)
                .chain()
                .run_if(resource_exists::<Viewer>.and_then(at_table)),
        )
        .add_systems(
            StateTransition,
            follow_viewer.after(bevy::state::state::StateTransitionSystems::EnterSchedules),
        );
}

/// A game to be watched.
#[derive(Message)]
struct Opened {
    options: Options,
    sitters: Vec<Sitter>,
    views: Vec<View>,
    winners: Option<Vec<Seat>>,
    file: PathBuf,
    collection: Collection,
}

/// The replay on the screen.
#[derive(Resource)]
pub(super) struct Viewer {
    record: Opened,
    /// The index of the last view given to the table.
    position: usize,
    playing: bool,
    speed: f32,
    rested: Duration,
}

impl Viewer {
    pub(super) fn is_at_end(&self) -> bool {
        self.position == self.last()
    }

    pub(super) fn winners(&self) -> Option<&[Seat]> {
        self.record.winners.as_deref()
    }

    fn last(&self) -> usize {
        self.record.views.len() - 1
    }

    fn go_to(&mut self, position: usize, feed: &mut Feed) {
        (self.position, self.rested) = (position, Duration::ZERO);
        let view = self.record.views[position].clone();
        feed.push(parlor_player::Scene {
            moment: Moment(position as u32),
            seat: None,
            view,
        });
    }
}

/// Asks for a file, and opens it.
pub(super) fn pick_and_open(post: &Post) {
    let imports = Game::ALL.into_iter().flat_map(games::imports).copied();
    let extensions: Vec<_> = ["parlor"].into_iter().chain(imports).collect();
    files::pick(post, tr!("replay-file-kind"), &extensions, open);
}

/// Checks a recording, and then shows it.
pub(super) fn open(post: &Post, file: PathBuf) {
    post.send(Toast::note(tr!("replay-opening")));
    open_game(post, file, 0);
}

fn open_game(post: &Post, file: PathBuf, index: usize) {
    post.errand(move |post| match read(post, &file, index) {
        Ok(record) if record.views.is_empty() => post.send(Problem(tr!("replay-empty"))),
        Ok(record) => post.send(record),
        Err(problem) => post.send(Problem(problem)),
    });
}

fn read(post: &Post, file: &Path, index: usize) -> Result<Opened, String> {
    let has_extension = |known: &&str| {
        file.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(known))
    };
    if let Some(game) = Game::ALL
        .into_iter()
        .find(|&game| games::imports(game).iter().any(has_extension))
    {
        let bytes = parlor_player::read_file(file).map_err(|error| wording::error(&error))?;
        let games::AnyImported {
            options,
            names,
            views,
            notes,
            contents,
        } = games::import(game, &bytes, index).map_err(|cause| wording::file_error(file, cause))?;
        for note in notes {
            post.send(Toast::note(note));
        }
        let sitters = names.into_iter().map(Sitter::named).collect();
        return Ok(Opened {
            options,
            sitters,
            views,
            winners: None,
            file: file.to_owned(),
            collection: Collection::new(contents, index),
        });
    }
    let Replay {
        charter,
        views,
        winners,
    } = Replay::open(file).map_err(|error| wording::error(&error))?;
    let seats = party::names(&charter.seats).into_iter().zip(&charter.seats);
    let sitters = seats
        .map(|(name, occupant)| Sitter {
            bot: occupant.bot,
            ..Sitter::named(name)
        })
        .collect();
    Ok(Opened {
        options: charter.options,
        sitters,
        views,
        winners,
        file: file.to_owned(),
        collection: default(),
    })
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, session: Res<Session>, post: Res<Post>) {
    let files = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    match files.last() {
        Some(_) if session.visit.is_some() => post.send(Toast::warning(tr!("replay-at-table"))),
        Some(file) => open(&post, file.clone()),
        None => {}
    }
}

fn begin(mut commands: Commands, mut opened: ResMut<Messages<Opened>>, session: Res<Session>) {
    if let Some(record) = opened.drain().last().filter(|_| session.visit.is_none()) {
        let mut feed = Feed::new(record.options.clone());
        commands.insert_resource(Party {
            sitters: record.sitters.clone(),
            replay: true,
            ..default()
        });
        commands.set_state(Screen::Table(record.options.game().name()));
        let mut viewer = Viewer {
            record,
            position: 0,
            playing: true,
            speed: 1.0,
            rested: Duration::ZERO,
        };
        viewer.go_to(0, &mut feed);
        commands.insert_resource(feed);
        commands.insert_resource(viewer);
    }
}

/// Gives a replay its room and its speed, and drops it once the player has left its table.
fn follow_viewer(
    mut commands: Commands,
    viewer: Option<Res<Viewer>>,
    screen: Res<State<Screen>>,
    mut stage: ResMut<Stage>,
    mut time: ResMut<Time<Virtual>>,
) {
    let viewer = viewer.filter(|_| at_table(screen));
    stage.footer = if viewer.is_some() { BAR_HEIGHT } else { 0.0 };
    time.set_relative_speed(viewer.as_ref().map_or(1.0, |viewer| viewer.speed));
    if viewer.is_none() {
        commands.remove_resource::<Viewer>();
    }
}

fn play(mut viewer: ResMut<Viewer>, mut feed: ResMut<Feed>, time: Res<Time>, stage: Res<Stage>) {
    viewer.playing &= !viewer.is_at_end();
    if viewer.playing && feed.is_caught_up() {
        stage.animate();
        viewer.rested += time.delta();
        if viewer.rested >= games::replay_rest(feed.options.game()) {
            let next = viewer.position + 1;
            viewer.go_to(next, &mut feed);
        }
    }
}

fn offer_other_games(stage: Res<Stage>, post: Res<Post>, mut viewer: ResMut<Viewer>) {
    if let Some(index) = viewer.record.collection.offer(&stage) {
        open_game(&post, viewer.record.file.clone(), index);
    }
}

fn draw_controls(
    stage: Res<Stage>,
    post: Res<Post>,
    mut viewer: ResMut<Viewer>,
    mut feed: ResMut<Feed>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let window = stage.ctx().content_rect();
    let mut target = viewer.position;
    let bar = egui::Area::new(egui::Id::new("replay")).fixed_pos(stage.rect().left_bottom());
    bar.order(egui::Order::Foreground)
        .constrain(false)
        .show(stage.ctx(), |ui| {
            let margin = vec2(theme::MARGIN, (BAR_HEIGHT - theme::CONTROL) / 2.0);
            ui.painter()
                .hline(window.x_range(), stage.rect().max.y, (2.0, theme::EDGE));
            egui::Frame::new()
                .fill(theme::WALNUT)
                .inner_margin(margin)
                .show(ui, |ui| {
                    let size = vec2(window.width() - 2.0 * margin.x, theme::CONTROL);
                    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                        if Button::new(tr!("replay-close"))
                            .only_icon(icon::BACK)
                            .clicked(ui)
                        {
                            next_screen.set(Screen::History);
                        }
                        ui.add_space(theme::GAP);
                        transport(ui, &stage, &mut viewer, &mut target);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            if Button::new(tr!("replay-save"))
                                .only_icon(icon::SAVE)
                                .clicked(ui)
                            {
                                files::save_copy(&post, viewer.record.file.clone());
                            }
                            let speeds =
                                SPEEDS.map(|speed| (speed, tr!("replay-speed", factor = speed)));
                            widgets::segmented(ui, &mut viewer.speed, speeds);
                            timeline(ui, viewer.last(), &mut target);
                        });
                    });
                });
        });
    if target != viewer.position {
        viewer.go_to(target, &mut feed);
    }
}

/// The buttons and keys that step and play.
fn transport(ui: &mut Ui, stage: &Stage, viewer: &mut Viewer, target: &mut usize) {
    let (position, last) = (viewer.position, viewer.last());
    let mut step = |ui: &mut Ui, label: String, icon, key, to: usize| {
        let pressed = Button::new(label)
            .only_icon(icon)
            .enabled(to != position)
            .clicked(ui)
            || stage.pressed(key);
        if pressed {
            *target = to;
        }
        pressed
    };
    let mut stepped = step(ui, tr!("replay-first"), icon::FIRST, Key::Home, 0);
    stepped |= step(
        ui,
        tr!("replay-previous"),
        icon::PREVIOUS,
        Key::ArrowLeft,
        position.saturating_sub(1),
    );
    let (label, icon) = if viewer.playing {
        (tr!("replay-pause"), icon::PAUSE)
    } else {
        (tr!("replay-play"), icon::PLAY)
    };
    let toggled = Button::primary(label)
        .only_icon(icon)
        .width(60.0)
        .clicked(ui)
        || stage.pressed(Key::Space);
    stepped |= step(
        ui,
        tr!("replay-next"),
        icon::NEXT,
        Key::ArrowRight,
        last.min(position + 1),
    );
    stepped |= step(ui, tr!("replay-last"), icon::LAST, Key::End, last);
    viewer.playing = (viewer.playing ^ toggled) && !stepped;
    if toggled && position == last {
        *target = 0;
    }
}

/// Fills the rest of a row that runs from the right.
fn timeline(ui: &mut Ui, last: usize, target: &mut usize) {
    let count = tr!("replay-position", position = *target, last = last);
    ui.allocate_ui_with_layout(
        vec2(96.0, theme::CONTROL),
        Layout::centered_and_justified(egui::Direction::LeftToRight),
        |ui| {
            widgets::words(ui, &count, theme::strong(15.0), theme::MUTED);
        },
    );
    ui.spacing_mut().slider_width = (ui.available_width() - theme::GAP).max(40.0);
    let slider = ui.add(
        egui::Slider::new(target, 0..=last)
            .show_value(false)
            .smart_aim(false),
    );
    probe::mark_widget(ui, "timeline", slider.rect);
}
