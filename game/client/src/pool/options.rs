//! The terms of a match, as the lobby shows and changes them.

use parlor_pool::{Format, GuideLength, Options, Rulebook};

use super::words;
use crate::prelude::*;
use crate::widgets::choose;

const CLOCKS_SECONDS: [u16; 4] = [15, 30, 45, 60];

pub(super) fn edit(ui: &mut Ui, options: &mut Options) {
    if options.format != Format::Practice {
        edit_match(ui, options);
    }
    for seat in Seat::all(options.format.seats()) {
        let lengths = [GuideLength::None, GuideLength::Short, GuideLength::Full];
        let lengths = lengths.map(|length| (length, words::guide(length)));
        let label = tr!("pool-option-guide", seat = seat.index() + 1);
        choose(ui, &label, &mut options.guides[seat.index()], lengths);
    }
}

fn edit_match(ui: &mut Ui, options: &mut Options) {
    let formats = [Format::Singles, Format::Doubles].map(|it| (it, format(it)));
    choose(ui, &tr!("pool-option-format"), &mut options.format, formats);
    let books = [
        Rulebook::Casual,
        Rulebook::CasualCallingEight,
        Rulebook::Wpa,
    ];
    let books = books.map(|it| (it, rulebook(it)));
    choose(ui, &tr!("pool-option-rules"), &mut options.rulebook, books);
    let summary = match options.rulebook {
        Rulebook::Casual => tr!("pool-rules-casual-summary"),
        Rulebook::CasualCallingEight => tr!("pool-rules-eight-summary"),
        Rulebook::Wpa => tr!("pool-rules-wpa-summary"),
    };
    widgets::caption(ui, &summary);
    widgets::field(ui, &tr!("pool-option-race"), |ui| {
        let race = &mut options.race_to;
        let step = |label, sign| Button::new(label).only_icon(sign).height(36.0);
        if step(tr!("pool-race-longer"), '+')
            .enabled(*race < Options::LONGEST_RACE)
            .clicked(ui)
        {
            *race += 1;
        }
        widgets::words(ui, &race.to_string(), theme::strong(18.0), theme::IVORY);
        if step(tr!("pool-race-shorter"), '–')
            .enabled(*race > 1)
            .clicked(ui)
        {
            *race -= 1;
        }
    });
    let clocks = CLOCKS_SECONDS.map(|it| (Some(it), tr!("pool-seconds", seconds = it)));
    let choices = [(None, tr!("pool-clock-off"))].into_iter().chain(clocks);
    choose(
        ui,
        &tr!("pool-option-clock"),
        &mut options.shot_clock_seconds,
        choices,
    );
}

pub(super) fn describe(options: &Options) -> String {
    if options.format == Format::Practice {
        return format(options.format);
    }
    let parts = [
        Some(rulebook(options.rulebook)),
        (options.format == Format::Doubles).then(|| format(options.format)),
        (options.race_to > 1).then(|| tr!("pool-race", racks = options.race_to)),
        (options.shot_clock_seconds).map(|seconds| tr!("pool-clock", seconds = seconds)),
    ];
    words::listed(parts)
}

fn format(format: Format) -> String {
    match format {
        Format::Practice => tr!("pool-practice"),
        Format::Singles => tr!("pool-singles"),
        Format::Doubles => tr!("pool-doubles"),
    }
}

fn rulebook(rulebook: Rulebook) -> String {
    match rulebook {
        Rulebook::Casual => tr!("pool-rules-casual"),
        Rulebook::CasualCallingEight => tr!("pool-rules-eight"),
        Rulebook::Wpa => tr!("pool-rules-wpa"),
    }
}
