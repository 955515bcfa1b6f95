//! The balls: standing, rolling through a shot, in the hand, or out of play.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use bevy_rapier3d::prelude::*;
use parlor_pool::hall::Ball;
use parlor_ui::canvas::Canvas;

use super::ball_return::{self, Loose};
use super::decor::{Decor, Furniture};
use super::shape::MeshDraft;
use super::surface::{Finish, SurfaceAssets};
use crate::aiming::Aiming;
use crate::displayed::DisplayedMatch;
use crate::schedule::{PoolSystems, SCREEN};
use crate::space::{FLOOR, solid};
use crate::stance::Stance;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default())
        .add_systems(Update, mark_balls.in_set(PoolSystems::Draw))
        .add_systems(OnEnter(SCREEN), spawn_world)
        .add_systems(
            Update,
            (place_balls, rest_loose_balls)
                .chain()
                .in_set(PoolSystems::Move),
        );
}

#[derive(Component)]
pub(crate) struct BallEntity(pub(crate) Ball);

/// Rapier's world, and for how many more seconds it may run.
#[derive(Component, Default)]
pub(super) struct Rolling(f32);

fn spawn_world(mut commands: Commands) {
    commands.spawn((
        ball_return::world(),
        Rolling::default(),
        DespawnOnExit(SCREEN),
    ));
}

/// Spawns the balls, and all that they can hit in Rapier's `world` once they have left play.
pub(super) fn spawn(
    commands: &mut Commands,
    assets: &mut SurfaceAssets,
    world: Entity,
    decor: &Decor,
) {
    let (bed, set) = (decor.bed, decor.set);
    for obstacle in ball_return::obstacles(bed) {
        commands.spawn((obstacle, RapierContextEntityLink(world), Furniture));
    }
    for ball in decor.balls.iter() {
        let mut shape = MeshDraft::default();
        shape.sphere(set.colour(ball).into(), bed.radius);
        // Roughly number up, as a careful player racks them.
        let askew = |pace: f32| (f32::from(ball.number()) * pace).sin() * 0.35;
        let turn = Quat::from_euler(
            EulerRot::ZXY,
            FRAC_PI_2 + askew(1.7),
            askew(2.9),
            askew(4.3),
        );
        let is_marked = set.is_printed() || (ball == Ball::CUE && !set.variant.is_snooker());
        let surface = decor
            .surface(Finish::Resin)
            .numbered(is_marked.then_some(ball));
        commands.spawn((
            BallEntity(ball),
            assets.make(shape, surface),
            Transform::from_rotation(turn),
            Furniture,
        ));
    }
}

fn place_balls(
    mut commands: Commands,
    mut balls: Query<(Entity, &BallEntity, &mut Transform, Has<Velocity>)>,
    world: Single<(Entity, &mut Rolling)>,
    displayed: Res<DisplayedMatch>,
    aiming: Res<Aiming>,
    stance: Res<Stance>,
) {
    const LONGEST_ROLL_SECONDS: f32 = 12.0;
    let (world, mut rolling) = world.into_inner();
    let (bed, link) = (displayed.bed(), RapierContextEntityLink(world));
    let in_play = |ball| match (&displayed.playback, aiming.held) {
        (Some(playback), _) => playback.position(ball),
        (_, Some(held)) if held.ball == ball => Some(held.over.extend(2.6 * bed.radius)),
        _ if ball == Ball::CUE && stance.shown => Some(stance.cue_ball.extend(bed.radius)),
        _ => displayed
            .view
            .rack
            .layout
            .get(ball)
            .map(|point| bed.standing(point)),
    };
    let stays_loose = |ball, loose| loose && in_play(ball).is_none();
    let mut in_tray = balls.iter().filter(|it| stays_loose(it.1.0, it.3)).count();

    for (entity, &BallEntity(ball), mut transform, loose) in &mut balls {
        if let Some(at) = in_play(ball) {
            transform.translation = at;
            if let Some(playback) = &displayed.playback {
                transform.rotation = (playback.turn(ball) * transform.rotation).normalize();
            }
            if loose {
                commands
                    .entity(entity)
                    .remove::<(Loose, RapierContextEntityLink)>();
                rolling.0 = LONGEST_ROLL_SECONDS;
            }
        } else if !loose {
            let mut exits = displayed
                .playback
                .iter()
                .flat_map(|playback| playback.exits());
            let (body, at) = match exits.find(|exit| exit.ball == ball) {
                Some(exit) => (Loose::leaving(bed, exit), solid(exit.pose.position)),
                None => Loose::shelved(bed, in_tray),
            };
            in_tray += 1;
            transform.translation = at;
            commands.entity(entity).insert((body, link));
            rolling.0 = LONGEST_ROLL_SECONDS;
        }
    }
}

/// Stops Rapier once its balls lie still, so that a quiet table needs no frames.
fn rest_loose_balls(
    mut commands: Commands,
    world: Single<(&mut Rolling, &mut RapierConfiguration)>,
    balls: Query<(Entity, &Transform, &Velocity), With<BallEntity>>,
    displayed: Res<DisplayedMatch>,
    time: Res<Time>,
    canvas: Res<Canvas>,
) {
    const STILL: f32 = 0.004;
    let bed = displayed.bed();
    let (mut rolling, mut configuration) = world.into_inner();
    let still = balls
        .iter()
        .all(|(_, _, velocity)| velocity.linear.length() < STILL);
    let pace = if still { 20.0 } else { 1.0 };
    rolling.0 = (rolling.0 - pace * time.delta_secs().min(0.1)).max(0.0);
    configuration.physics_pipeline_active = rolling.0 > 0.0;
    if configuration.physics_pipeline_active {
        // Slow frames take more steps, so that a ball falls at its true pace and through nothing.
        let substeps = (time.delta_secs() * 120.0).ceil().max(1.0) as usize;
        commands.insert_resource(TimestepMode::Variable {
            max_dt: 0.5,
            time_scale: 1.0,
            substeps,
        });
        canvas.animate();
    }
    // Take a ball that has stopped on the floor out of Rapier, so that `place_balls` lays it in the
    // tray.
    for (ball, place, velocity) in &balls {
        let on_floor =
            place.translation.z < FLOOR + 1.1 * bed.radius && velocity.linear.length() < 0.3;
        if on_floor && displayed.playback.is_none() {
            commands
                .entity(ball)
                .remove::<(Loose, RapierContextEntityLink)>();
        }
    }
}

/// Tells tests where the balls are, and writes on those of the clear set.
fn mark_balls(balls: Query<(&BallEntity, &Transform)>, decor: Res<Decor>, canvas: Res<Canvas>) {
    let mut discs = Vec::new();
    for (&BallEntity(ball), transform) in &balls {
        let at = transform.translation;
        canvas.mark(format_args!("ball {}", ball.number()), at);
        let edge = canvas.project(at + canvas.camera.right() * decor.bed.radius);
        if decor.set.is_clear
            && at.z > 0.0
            && let Some((centre, edge)) = canvas.project(at).zip(edge)
        {
            let radius = centre.distance(edge);
            discs.push(Disc {
                ball,
                centre,
                radius,
            });
        }
    }
    for disc in discs.iter().filter(|it| !it.is_hidden_among(&discs)) {
        (decor.set).label(&canvas.painter(), disc.centre, disc.radius, disc.ball);
    }
}

/// A ball as it is seen. The nearer of two is the larger.
struct Disc {
    ball: Ball,
    centre: Pos2,
    radius: f32,
}

impl Disc {
    /// Whether a nearer ball covers the middle of this one, where its number would be.
    fn is_hidden_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| {
            let reach = other.radius + self.radius / 2.0;
            other.radius > self.radius && other.centre.distance(self.centre) < reach
        })
    }
}
