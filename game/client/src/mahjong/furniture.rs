//! The table itself, and the light on it.

use std::f32::consts::FRAC_PI_2;

use super::layout::{self, CLOTH, MIDDLE};
use super::{Mahjong, shapes};
use crate::prelude::*;

const RIM: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Mahjong::SCREEN), (spawn_table, light_table));
}

fn spawn_table(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let cloth = materials.add(StandardMaterial {
        base_color_texture: Some(images.add(texture::cloth(Srgba::gray(0.92)))),
        unlit: true,
        ..default()
    });
    let grain = texture::wood(Srgba::rgb(0.46, 0.24, 0.13), Srgba::rgb(0.24, 0.11, 0.06));
    let wood = materials.add(StandardMaterial {
        base_color_texture: Some(images.add(grain)),
        perceptual_roughness: 0.45,
        ..default()
    });
    let mut spawn = |mesh: Mesh, material: &Handle<StandardMaterial>, pose: Transform| {
        let looks = (Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone()));
        commands.spawn((looks, pose, DespawnOnExit(Mahjong::SCREEN)));
    };
    let level =
        |y| Transform::from_xyz(0.0, y, 0.0).with_rotation(Quat::from_rotation_x(-FRAC_PI_2));

    let green = |light: f32| Color::srgb(0.17 * light, 0.47 * light, 0.38 * light);
    let brass = Color::srgb(0.8, 0.64, 0.34);
    let baize = shapes::gradient(&[
        (CLOTH + 0.1, 0.1, green(0.5)),
        (CLOTH - 0.4, 0.6, green(0.78)),
        (6.5, 3.5, green(1.0)),
        (MIDDLE + 0.2, 0.8, green(1.08)),
        (MIDDLE - 0.1, 0.6, green(0.85)),
        (MIDDLE - 0.12, 0.58, brass),
        (MIDDLE - 0.18, 0.52, brass),
        (MIDDLE - 0.2, 0.5, green(0.36)),
        (1.0, 1.0, green(0.52)),
    ]);
    spawn(baize, &cloth, level(0.0));
    let floor = shapes::gradient(&[
        (34.0, 30.0, Color::srgb(0.09, 0.075, 0.065)),
        (CLOTH + 3.0, 4.0, Color::srgb(0.25, 0.19, 0.15)),
        (CLOTH + RIM, 0.5, Color::srgb(0.1, 0.08, 0.06)),
    ]);
    spawn(floor, &cloth, level(-0.6));
    for side in 0..4 {
        let rail = Cuboid::new(2.0 * CLOTH + RIM, 0.9, RIM);
        let pose = Transform::from_xyz(RIM / 2.0, -0.1, CLOTH + RIM / 2.0);
        let turned = Transform::from_rotation(layout::turn_to(side));
        spawn(rail.into(), &wood, turned * pose);
    }
}

fn light_table(mut commands: Commands) {
    commands.insert_resource(GlobalAmbientLight {
        brightness: 480.0,
        ..default()
    });
    commands.spawn((
        DirectionalLight {
            illuminance: 2300.0,
            ..default()
        },
        Transform::from_xyz(-0.3, 1.0, 0.35).looking_at(Vec3::ZERO, Vec3::Y),
        DespawnOnExit(Mahjong::SCREEN),
    ));
}
