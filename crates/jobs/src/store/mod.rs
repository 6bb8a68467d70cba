//! Checkpoints and shards: the sums of some pixels, and what they are of. `docs/long-renders.md`
//! describes the format.

mod checkpoint;
mod fingerprint;
mod header;
mod number;
mod shards;
mod sums;
mod version_1;

pub(crate) use checkpoint::Checkpointer;
pub(crate) use fingerprint::JobFingerprint;
pub(crate) use header::{PictureRecipe, StoredCheck, StoredJob, StoredRender, SumsHeader};
pub use number::ShardNumber;
pub(crate) use shards::ShardSet;
pub use sums::Sums;
