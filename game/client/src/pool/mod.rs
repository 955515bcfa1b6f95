//! The pool table.

use crate::prelude::*;

pub(crate) struct Pool;

impl GameScreen for Pool {
    type Rules = parlor_pool::Pool;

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
