//! What the window does only in a browser: it keeps its page informed, and borrows its text fields.

pub(crate) mod fields;

use wasm_bindgen::prelude::*;

use crate::prelude::*;
use crate::session::Session;

#[wasm_bindgen(module = "/src/web/page.js")]
extern "C" {
    #[wasm_bindgen(js_name = tellDrawn)]
    fn tell_drawn();
    #[wasm_bindgen(js_name = tellWhereabouts)]
    fn tell_whereabouts(at_table: bool, seated: bool);
    /// Where this page came from, without any invite.
    #[wasm_bindgen(js_name = ownAddress)]
    pub(crate) fn own_address() -> String;
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(fields::plugin)
        .add_systems(Last, (lift_curtain.run_if(run_once), report_whereabouts));
}

/// The page's canvas, which is as large as the browser's window.
pub(crate) fn window() -> Window {
    Window {
        title: "Parlor".to_owned(),
        canvas: Some("#parlor".to_owned()),
        fit_canvas_to_parent: true,
        ..default()
    }
}

fn lift_curtain() {
    tell_drawn();
}

/// The page keeps the screen on at a table, and after a reload returns to a seat.
fn report_whereabouts(session: Res<Session>, mut told: Local<Option<(bool, bool)>>) {
    let at_table = session.visit.is_some();
    // Until the table has answered, it is not known whether there is still a seat at it.
    if (session.visit.as_ref()).is_some_and(|visit| visit.plan.is_none() && visit.sitting.is_none())
    {
        return;
    }
    let unfinished = session.unfinished();
    let standing = unfinished.and_then(|sitting| sitting.standing.as_ref());
    let seated = standing.is_some_and(|it| it.seats.iter().any(|seat| seat.local));
    if told.replace((at_table, seated)) != Some((at_table, seated)) {
        tell_whereabouts(at_table, seated);
    }
}
