//! The dialog that checks the network, as `parlor doctor` does.

use parlor_player::{Finding, Grade, LinkError, examine};

use crate::kit::post::Post;
use crate::kit::stage::Overlay;
use crate::prelude::*;
use crate::settings::Settings;
use crate::wording;

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(resource_exists::<Examination>);
    app.add_message::<Examined>()
        .add_systems(PostUpdate, show.in_set(Overlay));
}

/// Present while the dialog is open.
#[derive(Resource, Default)]
pub(super) enum Examination {
    /// Nothing is contacted until the player says so.
    #[default]
    Offered,
    Running,
    Done(Result<Vec<Finding>, LinkError>),
}

#[derive(Message)]
struct Examined(Result<Vec<Finding>, LinkError>);

fn show(
    stage: Res<Stage>,
    settings: Res<Settings>,
    post: Res<Post>,
    mut results: ResMut<Messages<Examined>>,
    mut examination: ResMut<Examination>,
    mut commands: Commands,
) {
    if let Some(Examined(findings)) = results.drain().last() {
        *examination = Examination::Done(findings);
    }
    let dialog = widgets::dialog(stage.ctx(), "doctor", 620.0, |ui| {
        let done = widgets::dialog_title(ui, &tr!("doctor-title"));
        match &*examination {
            Examination::Offered => drop(widgets::label(ui, &tr!("doctor-help"))),
            Examination::Running => {
                widgets::waiting_dots(ui);
                return done;
            }
            Examination::Done(Ok(findings)) => findings.iter().for_each(|it| line(ui, it)),
            Examination::Done(Err(error)) => drop(widgets::label(ui, &wording::link_error(error))),
        }
        ui.horizontal_wrapped(|ui| {
            let everything = Button::primary(tr!("doctor-all")).clicked(ui);
            if Button::new(tr!("doctor-lan")).clicked(ui) || everything {
                let servers = everything.then(|| settings.servers.clone());
                post.errand(move |post| post.send(Examined(examine(servers.as_ref(), None))));
                *examination = Examination::Running;
                stage.animate();
            }
        });
        done
    });
    if dialog.inner || dialog.should_close() {
        commands.remove_resource::<Examination>();
        stage.animate();
    }
}

fn line(ui: &mut Ui, finding: &Finding) {
    let (sign, colour) = match finding.grade() {
        Grade::Good => (icon::CHECK, theme::GOOD),
        Grade::Note => (icon::HINT, theme::BRASS),
        Grade::Bad => (icon::WARNING, theme::BAD),
    };
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(20.0), egui::Sense::hover());
        icon::paint(ui.painter(), rect.center(), sign, 15.0, colour);
        ui.vertical(|ui| widgets::words(ui, &words(finding), theme::text(15.0), theme::IVORY));
    });
}

fn words(finding: &Finding) -> String {
    match finding {
        Finding::Addresses { addresses } => tr!("doctor-addresses", all = wording::list(addresses)),
        Finding::NoNetwork => tr!("doctor-no-network"),
        Finding::Multicast => tr!("doctor-multicast"),
        Finding::NoMulticast => tr!("doctor-no-multicast"),
        Finding::Relay { url } => tr!("doctor-relay", url = url.to_string()),
        Finding::RelayFailed { url, fault } => {
            let fault = wording::relay_fault(fault);
            tr!("doctor-relay-failed", url = url.to_string(), fault = fault)
        }
        Finding::NoRelay => tr!("doctor-no-relay"),
        Finding::Stun { host, seen_as } => {
            tr!(
                "doctor-stun",
                host = host.to_string(),
                address = seen_as.to_string()
            )
        }
        Finding::StunSilent { host } => tr!("doctor-stun-silent", host = host.to_string()),
        Finding::NoStun => tr!("doctor-no-stun"),
        Finding::NoNat => tr!("doctor-no-nat"),
        Finding::OrdinaryNat => tr!("doctor-ordinary-nat"),
        Finding::SymmetricNat => tr!("doctor-symmetric-nat"),
        Finding::UnknownNat => tr!("doctor-unknown-nat"),
        Finding::TurnUnset => tr!("doctor-turn-unset"),
        Finding::Turn { host } => tr!("doctor-turn", host = host.to_string()),
        Finding::TurnSilent { host } => tr!("doctor-turn-silent", host = host.to_string()),
        Finding::TurnPassword { host } => tr!("doctor-turn-password", host = host.to_string()),
        Finding::TurnRefused { host, code } => {
            tr!("doctor-turn-refused", host = host.to_string(), code = code)
        }
        // Only the command line names a rendezvous.
        other => other.to_string(),
    }
}
