//! The gomoku table.

use crate::prelude::*;

pub(crate) struct Gomoku;

impl GameScreen for Gomoku {
    type Rules = parlor_gomoku::Gomoku;

    fn plugin(app: &mut App) {
        let skip_scene = |mut table: Table<Self>| {
            table.next_scene();
            table.shown();
        };
        app.add_systems(Update, skip_scene.run_if(in_state(Self::SCREEN)));
    }

    fn edit_options(_: &mut Ui, _: &mut OptionsOf<Self>) {}

    fn describe(_: &OptionsOf<Self>) -> String {
        String::new()
    }

    fn refusal(refusal: &RefusalOf<Self>) -> String {
        refusal.to_string()
    }

    fn result(_: &mut Ui, _: &ViewOf<Self>, _: &Party) {}
}
