//! The plugins and replication rules that the server and its clients share.

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_replicon::bytes::{Buf, Bytes};
use bevy_replicon::prelude::*;
use bevy_replicon::shared::replication::registry::ctx::{SerializeCtx, WriteCtx};

use crate::activity::Entering;
use crate::parts::{BodyGear, BodyMotion, Door, Loot, Packed, Part, ShotLaunch, ShotMotion};

/// Completes an app, as the server or as a client according to `role`.
pub fn install(app: &mut App, role: impl Plugin) {
    // The clocks stand still, so that no timer makes one run differ from the next.
    app.init_resource::<Time>().init_resource::<Time<Real>>();
    app.add_plugins((StatesPlugin, RepliconSharedPlugin { auth_method: AuthMethod::None }, role));
    app.replicate_with(rule::<BodyMotion>())
        .replicate_with_filtered::<_, With<Entering>>(rule::<BodyGear>())
        .replicate_with(rule::<ShotMotion>())
        .replicate_with_filtered::<_, With<Entering>>(rule::<ShotLaunch>())
        .replicate_with(rule::<Loot>())
        .replicate_with(rule::<Door>());
    app.finish();
}

fn rule<T: Part>() -> RuleFns<Packed<T>> {
    RuleFns::new(serialize, deserialize)
}

fn serialize<T: Part>(_: &mut SerializeCtx, part: &Packed<T>, message: &mut Vec<u8>) -> Result {
    message.extend_from_slice(part.0.as_ref());
    Ok(())
}

fn deserialize<T: Part>(_: &mut WriteCtx, message: &mut Bytes) -> Result<Packed<T>> {
    let bytes = message.get(..T::SIZE).and_then(|bytes| bytes.try_into().ok());
    let part = Packed(bytes.ok_or("the message ends within a component")?);
    message.advance(T::SIZE);
    Ok(part)
}
