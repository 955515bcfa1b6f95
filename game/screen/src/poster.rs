//! A picture of each game, large for the home screen and small for lists.

use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2,
};
use parlor_ui::theme;

/// The black of the pieces in every sign.
pub const BLACK: Color32 = Color32::from_rgb(0x17, 0x16, 0x18);

/// How to paint a game's picture.
#[derive(Clone, Copy)]
pub struct Poster {
    /// The colour of the cloth or board.
    pub background: Color32,
    /// A PNG file that shows the real table.
    pub photo: Option<&'static [u8]>,
    /// The part of the photo that is kept when the rest must be cut off.
    pub focus: Align2,
    /// Paints a sign for the game on a disc, given the disc's centre and radius.
    pub sign: fn(&Painter, Pos2, f32),
}

impl Poster {
    /// Fills `rect` with the photo, or else with the sign.
    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let Some(photo) = self.photo else {
            painter.rect_filled(rect, theme::RADIUS, self.background);
            return (self.sign)(painter, rect.center(), 0.4 * rect.size().min_elem());
        };
        let texture = texture(painter.ctx(), photo);
        let share = rect.size() / texture.size_vec2();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let seen = self
            .focus
            .align_size_within_rect(share / share.max_elem(), whole);
        let shape = RectShape::filled(rect, theme::RADIUS, Color32::WHITE);
        painter.add(shape.with_texture(texture.id(), seen));
    }

    /// Paints the small picture, on a disc.
    pub fn paint_badge(&self, painter: &Painter, centre: Pos2, radius: f32) {
        painter.circle_filled(centre, radius, self.background);
        (self.sign)(painter, centre, radius);
    }
}

/// Decodes a photo when it is first shown, and keeps it.
fn texture(ctx: &egui::Context, file: &'static [u8]) -> TextureHandle {
    let id = Id::new(file.as_ptr());
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let (size, pixels) = parlor_ui::texture::decode(file);
        let size = size.to_array().map(|side| side as usize);
        let image = ColorImage::from_rgba_unmultiplied(size, &pixels);
        let texture = ctx.load_texture("poster", image, TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
