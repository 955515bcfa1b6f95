//! The room in three dimensions. It only shows what the rest of the screen has decided.

mod balls;
mod cue;
mod marks;
mod room;
mod shape;
mod surface;
mod table;

use crate::prelude::*;

pub(super) use self::balls::{Numbered, colour};
pub(super) use self::room::HALF_ROOM;
pub(super) use self::shape::Shape;
use self::surface::{Finish, Surface, Workshop};
pub(super) use self::table::{WALNUT, back as pocket_back};
use super::space::{FLOOR, MIDDLE};
use super::stance::Stance;
use super::{Pool, PoolSystems, ball_return};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((surface::plugin, balls::plugin, cue::plugin, marks::plugin))
        .add_systems(OnEnter(Pool::SCREEN), spawn_room)
        .add_systems(
            Update,
            (cast_shadows, hide_near_walls).in_set(PoolSystems::Draw),
        );
}

/// A surface on which balls cast shadows, and its height.
#[derive(Component)]
struct Shaded(f32);

/// A wall, and the direction in which it stands from the table.
#[derive(Component)]
struct Wall(Vec2);

fn spawn_room(mut commands: Commands, mut workshop: Workshop) {
    for (shape, finish) in table::parts() {
        let mut part = commands.spawn((workshop.make(shape, finish), DespawnOnExit(Pool::SCREEN)));
        part.insert_if(Shaded(0.0), || finish == Finish::Cloth);
    }
    commands.spawn((
        workshop.make(ball_return::shape(), Finish::Matt),
        DespawnOnExit(Pool::SCREEN),
    ));
    commands.spawn((
        Shaded(FLOOR),
        workshop.make(room::floor(), Finish::Floor),
        DespawnOnExit(Pool::SCREEN),
    ));
    for (out, shape) in room::walls() {
        commands.spawn((
            Wall(out),
            workshop.make(shape, Finish::Matt),
            DespawnOnExit(Pool::SCREEN),
        ));
    }
}

fn cast_shadows(
    shaded: Query<(&Shaded, &MeshMaterial3d<Surface>)>,
    balls: Query<&Transform, With<Numbered>>,
    cue: Single<&Visibility, With<cue::Cue>>,
    stance: Res<Stance>,
    mut surfaces: ResMut<Assets<Surface>>,
) {
    const HIGHEST_CASTER: f32 = 0.3;
    for (&Shaded(height), surface) in &shaded {
        let near = |at: &Vec3| (0.0..HIGHEST_CASTER).contains(&(at.z - height));
        let mut centres = balls.iter().map(|ball| ball.translation).filter(near);
        let casters =
            std::array::from_fn(|_| centres.next().map_or(Vec4::ZERO, |at| at.extend(1.0)));
        let under_cue = height > FLOOR && **cue != Visibility::Hidden;
        let cue = stance
            .ends()
            .map(|end| end.extend(1.0) * f32::from(under_cue));
        if let Some(mut surface) = surfaces.get_mut(surface)
            && (surface.balls, surface.cue) != (casters, cue)
        {
            (surface.balls, surface.cue) = (casters, cue);
        }
    }
}

/// A narrow window may need the camera outside the room.
fn hide_near_walls(mut walls: Query<(&Wall, &mut Visibility)>, stage: Res<Stage>) {
    for (&Wall(out), mut visibility) in &mut walls {
        let inside = (MIDDLE + out * HALF_ROOM - stage.camera.translation.xy()).dot(out);
        visibility.set_if_neq(visible_if(inside > 0.2));
    }
}

fn visible_if(shown: bool) -> Visibility {
    match shown {
        true => Visibility::Inherited,
        false => Visibility::Hidden,
    }
}
