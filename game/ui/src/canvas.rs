//! The window's one camera, the egui interface drawn over its scene, and the pointer's input to the
//! scene.
//!
//! egui's pass lasts from `PreUpdate` to `PostUpdate`, so any system in `Update` may draw.
//! Places on the screen are in egui's points, of which a phone has about 487 by 1055, and the smallest 400 by 710.

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::view::NoIndirectDrawing;
use bevy::transform::TransformSystems;
use bevy_egui::egui::{self, Align2, Id, LayerId, Order, Pos2, Response, Sense, Ui, pos2};
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};

use crate::{footprint, probe, theme};

/// The size of window at which one of egui's points is one logical pixel.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The fewest points in which every screen fits, upright and on its side.
const LEAST_SIZES: [Vec2; 2] = [Vec2::new(400.0, 710.0), Vec2::new(800.0, 450.0)];
/// A phone's zoom at the usual size of interface. Any smaller, and most people could not read it.
const PHONE_ZOOM: f32 = 0.8;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;

    let mut context = EguiContext::default();
    let ctx = context.get_mut().clone();
    theme::apply(&ctx);
    app.world_mut().spawn((
        Camera3d::default(),
        // Each material tones its own colours.
        Tonemapping::None,
        NoIndirectDrawing,
        context,
    ));
    app.insert_resource(Canvas::new(ctx))
        .insert_resource(ClearColor(theme::to_bevy(theme::NIGHT)))
        .configure_sets(PostUpdate, Overlay.before(EguiPostUpdateSet::EndPass))
        .add_systems(
            PreUpdate,
            scale_to_window.before(EguiPreUpdateSet::InitContexts),
        )
        .add_systems(PreUpdate, sense_pointer.after(EguiPreUpdateSet::BeginPass))
        .add_systems(
            PostUpdate,
            place_camera
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems),
        );
}

/// In `PostUpdate`: the systems that draw dialogs and notices, over whatever was drawn in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Overlay;

/// What a screen draws on, and looks through.
#[derive(Resource)]
pub struct Canvas {
    /// Where the camera is.
    pub camera: Transform,
    /// The camera's vertical field of view, in radians.
    pub fov: f32,
    /// The height along the bottom edge that is taken by a replay's controls, or the big screen's news.
    pub footer: f32,
    /// How much larger than usual the player likes the interface.
    pub scale: f32,
    /// Whether to skip animations that are only decoration. A pool ball still rolls.
    pub reduced_motion: bool,
    ctx: egui::Context,
    pointer: Option<Response>,
}

impl Canvas {
    fn new(ctx: egui::Context) -> Self {
        Self {
            camera: Transform::IDENTITY,
            fov: 0.6,
            footer: 0.0,
            scale: 1.0,
            reduced_motion: false,
            ctx,
            pointer: None,
        }
    }

    /// The egui context that the whole window shares.
    pub fn ctx(&self) -> &egui::Context {
        &self.ctx
    }

    /// Asks for another frame. Every animation calls this in each frame until it ends.
    pub fn animate(&self) {
        self.ctx.request_repaint();
    }

    /// The part of the window that a screen may use.
    pub fn rect(&self) -> egui::Rect {
        let window = self.ctx.content_rect();
        window.with_max_y(window.max.y - self.footer)
    }

    /// What the mouse or a finger does to the 3D scene, where no control covers it.
    pub fn pointer(&self) -> &Response {
        self.pointer
            .as_ref()
            .expect("the pointer is sensed before any screen runs")
    }

    /// Whether the player has touched the screen, and so cannot hover.
    pub fn is_touch(&self) -> bool {
        self.ctx.input(egui::InputState::has_touch_screen)
    }

    /// Whether `key` was just pressed for the scene, and not for a text field or a dialog.
    pub fn pressed(&self, key: egui::Key) -> bool {
        self.has_keyboard() && self.ctx.input(|input| input.key_pressed(key))
    }

    /// Whether keys are meant for the scene.
    pub fn has_keyboard(&self) -> bool {
        !self.ctx.egui_wants_keyboard_input() && !self.has_dialog()
    }

    /// Whether a dialog lies over the scene.
    pub fn has_dialog(&self) -> bool {
        self.ctx.memory(|memory| memory.top_modal_layer().is_some())
    }

    /// Paints over the 3D scene and under every control.
    pub fn painter(&self) -> egui::Painter {
        self.ctx.layer_painter(LayerId::background())
    }

    /// Shows controls at an edge or corner of [`Self::rect`], moved by `offset` from their usual
    /// margin.
    pub fn hud<R>(
        &self,
        name: &str,
        anchor: Align2,
        offset: impl Into<egui::Vec2>,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> egui::InnerResponse<R> {
        let place = anchor.pos_in_rect(&self.rect().shrink(theme::MARGIN)) + offset.into();
        self.hud_at(name, anchor, place, contents)
    }

    /// Shows controls with their `pivot` at `place`, kept inside the window.
    ///
    /// The whole rectangle around them takes presses, so rows of unequal width may need a call each.
    pub fn hud_at<R>(
        &self,
        name: &str,
        pivot: Align2,
        place: Pos2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> egui::InnerResponse<R> {
        let id = Id::new(name);
        let before = self.ctx.memory(|memory| memory.area_rect(id));
        let area = egui::Area::new(id)
            .pivot(pivot)
            .fixed_pos(place)
            .constrain_to(self.rect());
        let shown = area.fade_in(false).show(&self.ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            contents(ui)
        });
        let Response { layer_id, rect, .. } = shown.response;
        footprint::claim_panel(&self.ctx, name, layer_id, rect);
        // egui places an area by its size in the last frame, so a new size needs another frame.
        if before.is_none_or(|before| (before.size() - rect.size()).length() > 1.0) {
            self.animate();
        }
        shown
    }

    /// Like [`Self::hud`], but moved up or down to keep clear of all that has been drawn in this frame.
    pub fn notice<R>(
        &self,
        name: &str,
        anchor: Align2,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> egui::InnerResponse<R> {
        let place = self.clear_place(Id::new(name), anchor);
        self.hud_at(name, Align2::LEFT_TOP, place, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            footprint::pass_over(ui);
            contents(ui)
        })
    }

    /// Like [`Self::notice`], for words that lie over dialogs too and that the pointer passes through.
    pub fn news(&self, id: Id, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
        let area = egui::Area::new(id).order(Order::Tooltip);
        let area = area
            .interactable(false)
            .fixed_pos(self.clear_place(id, anchor));
        area.show(&self.ctx, |ui| {
            footprint::pass_over(ui);
            probe::mark(&self.ctx, "news", egui::Rect::ZERO);
            contents(ui);
        });
    }

    /// The top left corner for the area `id`. The top row is left to a page's title or a table's menu.
    fn clear_place(&self, id: Id, anchor: Align2) -> Pos2 {
        let mut room = self.rect().shrink(theme::MARGIN);
        room.min.y += theme::CONTROL + theme::GAP;
        let before = self.ctx.memory(|memory| memory.area_rect(id));
        let size = before.map_or(egui::Vec2::ZERO, |rect| rect.size());
        let wanted = anchor.align_size_within_rect(size, room);
        footprint::clear_place(&self.ctx, wanted, room.y_range()).min
    }

    /// Where a point of the scene is on the screen, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.camera.rotation.inverse() * (point - self.camera.translation);
        let offset = egui::vec2(seen.x, -seen.y) * self.focal_length() / -seen.z;
        (seen.z < 0.0).then(|| self.ctx.viewport_rect().center() + offset)
    }

    /// The line of sight through a place on the screen.
    pub fn ray(&self, place: Pos2) -> Ray3d {
        let direction = self.camera.rotation * self.slope(place).extend(-1.0);
        Ray3d::new(
            self.camera.translation,
            Dir3::new(direction).unwrap_or(Dir3::NEG_Z),
        )
    }

    /// Where the line of sight through `place` meets the level plane at this `height` (y).
    pub fn on_level(&self, place: Pos2, height: f32) -> Option<Vec3> {
        let ray = self.ray(place);
        let distance = ray.intersect_plane(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y))?;
        Some(ray.get_point(distance))
    }

    /// The nearest camera with this `rotation` that shows all the `points` centred in `rect`.
    pub fn framing(&self, rotation: Quat, points: &[Vec3], rect: egui::Rect) -> Transform {
        let (low, high) = (self.slope(rect.left_bottom()), self.slope(rect.right_top()));
        // Slide each side of the view inwards until it touches a point.
        let (mut from, mut to) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for point in points.iter().map(|&point| rotation.inverse() * point) {
            from = from.min(point.xy() + low * point.z);
            to = to.max(point.xy() + high * point.z);
        }
        let back = ((to - from) / (high - low)).max_element();
        let aside = (from + to - (low + high) * back) / 2.0;
        Transform::from_translation(rotation * aside.extend(back)).with_rotation(rotation)
    }

    /// Tells tests where the piece of this name is.
    pub fn mark(&self, name: impl std::fmt::Display, point: Vec3) {
        if let Some(place) = self.project(point) {
            probe::mark(&self.ctx, name, egui::Rect::from_pos(place));
        }
    }

    fn focal_length(&self) -> f32 {
        self.ctx.viewport_rect().height() / 2.0 / (self.fov / 2.0).tan()
    }

    /// How far right and up the line of sight through `place` goes for each unit ahead.
    fn slope(&self, place: Pos2) -> Vec2 {
        let offset = place - self.ctx.viewport_rect().center();
        Vec2::new(offset.x, -offset.y) / self.focal_length()
    }
}

/// Logical pixels to a point, in a window of this `size` and with the player's own `scale`.
fn zoom(size: Vec2, scale: f32) -> f32 {
    let on_its_side = Vec2::new(size.max_element(), size.min_element());
    let usual = (on_its_side / DESIGN_SIZE).min_element().max(PHONE_ZOOM);
    let [upright, sideways] = LEAST_SIZES.map(|least| (size / least).min_element());
    let zoom = (scale * usual).min(upright.max(sideways)).max(0.5);
    // egui rasterises every glyph again for a new zoom, so the zoom changes only in steps.
    (zoom * 40.0 + 0.01).floor() / 40.0
}

fn scale_to_window(window: Single<&Window>, canvas: Res<Canvas>) {
    canvas
        .ctx
        .set_zoom_factor(zoom(window.size(), canvas.scale));
    let seconds = if canvas.reduced_motion { 0.0 } else { 0.1 };
    (canvas.ctx).global_style_mut(|style| style.animation_time = seconds);
}

fn sense_pointer(mut canvas: ResMut<Canvas>) {
    footprint::clear(&canvas.ctx);
    let rect = canvas.ctx.viewport_rect();
    let area = egui::Area::new(Id::new("canvas"))
        .order(Order::Background)
        .fixed_pos(pos2(0.0, 0.0));
    let sense = |ui: &mut Ui| ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
    canvas.pointer = Some(area.fade_in(false).show(&canvas.ctx, sense).inner);
}

fn place_camera(
    canvas: Res<Canvas>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.set_if_neq(canvas.camera);
    if let Projection::Perspective(perspective) = &mut *projection {
        perspective.fov = canvas.fov;
        perspective.near = 0.02;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_the_interface_changes_on_a_phone_too_as_far_as_every_screen_still_fits() {
        let zooms = |width, height| [0.8, 1.0, 1.2].map(|it| zoom(Vec2::new(width, height), it));
        assert_eq!(zooms(1280.0, 720.0), [0.8, 1.0, 1.2]);
        assert_eq!(zooms(390.0, 844.0), [0.625, 0.8, 0.95]);
        assert_eq!(zooms(844.0, 390.0), [0.625, 0.8, 0.85]);
        assert_eq!(zooms(320.0, 568.0), [0.625, 0.8, 0.8]);
    }

    #[test]
    fn framed_points_fill_their_rectangle_and_are_found_again() {
        let mut canvas = Canvas::new(egui::Context::default());
        let window = egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0));
        canvas.ctx.begin_pass(egui::RawInput {
            screen_rect: Some(window),
            ..default()
        });
        let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
        let corners = corners.map(|(x, z)| Vec3::new(x, 0.0, z));
        let rect = egui::Rect::from_min_max(pos2(300.0, 100.0), pos2(1200.0, 500.0));

        canvas.camera = canvas.framing(Quat::from_rotation_x(-1.0), &corners, rect);

        let places = corners.map(|corner| canvas.project(corner).unwrap());
        let filled = egui::Rect::from_points(&places);
        assert!(rect.expand(0.1).contains_rect(filled));
        assert!((filled.height() - rect.height()).abs() < 0.1);
        for (corner, place) in corners.into_iter().zip(places) {
            assert!(canvas.on_level(place, 0.0).unwrap().distance(corner) < 1e-3);
        }
    }
}
