//! Finds the objects that the camera is inside of, where a header does not say.

use std::collections::BTreeMap;

use pathscope_events::{Boundary, Event, Header, ObjectId, Path, Reason, SurfaceHit};

/// So many paths must agree, unless camera rays do. Fewer could be those of a bug.
const MIN_PATHS_BEHIND: u64 = 16;
/// A room stays a room if a few of its faces are flipped.
const BEHIND_FOR_EACH_IN_FRONT: u64 = 20;

/// Counts paths by how they first touched an object.
#[derive(Default)]
struct FirstHits {
    in_front: u64,
    behind: u64,
    behind_unscattered: u64,
    then_escaped: u64,
    last_path: u64,
}

/// The objects with no `faces_camera` that these paths reach from behind.
pub(crate) fn seen_from_behind<'a>(
    header: &Header,
    paths: impl Iterator<Item = Path<'a>>,
) -> Vec<ObjectId> {
    let mut objects = BTreeMap::<ObjectId, FirstHits>::new();
    let (mut count, mut escaped) = (0, 0);
    for path in paths {
        let escapes = path.terminal().is_some_and(|terminal| terminal.reason == Reason::NoHit);
        (count, escaped) = (count + 1, escaped + u64::from(escapes));
        for (index, event) in path.events().iter().enumerate() {
            let Some((object, front_face)) = object_and_side(event) else { continue };
            let hits = objects.entry(object).or_default();
            if std::mem::replace(&mut hits.last_path, count) != count {
                hits.in_front += u64::from(front_face);
                hits.behind += u64::from(!front_face);
                hits.behind_unscattered += u64::from(!front_face && path.depth_at(index) == 0);
                hits.then_escaped += u64::from(escapes);
            }
        }
    }
    let surrounds_camera = |hits: &FirstHits| {
        let FirstHits { in_front, behind, behind_unscattered, then_escaped, .. } = *hits;
        let seen_directly = behind_unscattered > 0 && 2 * behind > count;
        // A filter may have kept only the paths that went wrong.
        let seen_often = behind >= MIN_PATHS_BEHIND && header.filter.is_none();
        // No path can leave the scene without passing what is around the camera.
        let passed_it_by = escaped - then_escaped;
        (seen_directly || seen_often)
            && in_front * BEHIND_FOR_EACH_IN_FRONT <= behind
            && passed_it_by < behind
    };
    let is_unknown = |object| header.object(object).is_some_and(|info| info.faces_camera.is_none());
    objects.retain(|object, hits| is_unknown(*object) && surrounds_camera(hits));
    objects.into_keys().collect()
}

fn object_and_side(event: &Event) -> Option<(ObjectId, bool)> {
    match *event {
        Event::SurfaceHit(SurfaceHit { object, front_face, .. })
        | Event::Boundary(Boundary { object, front_face, .. }) => object.zip(front_face),
        _ => None,
    }
}
