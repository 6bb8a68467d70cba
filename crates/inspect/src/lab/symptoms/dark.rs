//! Too little light: in pixels, behind a medium, from a light, or for the depth limit.

use pathscope_events::{LightId, ObjectId};
use pathscope_observe::Percent;

use super::{FEWEST_PIXELS, Kind, Symptom, by_object};
use crate::lab::case::{Source, View, clue, tally};
use crate::lab::sight::{Clue, Sight};

/// Something is black as a whole if this share of it is. Less may be its shadow side.
const WHOLLY: f64 = 0.85;
/// The same for a shiny thing, which still reflects the floor and has highlights.
const MOSTLY: f64 = 0.55;
/// A smaller share of an object or of the frame is seldom what a user asks about.
const NOTICEABLE: f64 = 0.03;
/// A medium lets nothing through if it passes less than this share.
const OPAQUE: f64 = 0.03;

pub(super) fn black(view: &View<'_>) -> Vec<Symptom> {
    let frame = view.frame;
    let is_dark = |index: &usize| frame.is_dark(&frame.sights[*index]);
    let is_lamp = |object: ObjectId| view.object(object).emission.is_some();
    let is_faint = |pixels: &[usize]| {
        pixels.iter().map(|&it| frame.sights[it].brightness()).sum::<f64>()
            <= frame.black * pixels.len() as f64
    };
    let symptom = |object: Option<ObjectId>, of: &[usize], pixels: Vec<usize>, what: String| {
        let is_zero = pixels.iter().all(|&it| frame.sights[it].brightness() == 0.0);
        let shade = if is_zero { "black" } else { "black or nearly so" };
        let text =
            format!("{} of the picture is {shade}{what}.", Percent(frame.share(pixels.len())));
        Symptom { is_certain: is_faint(of), ..Symptom::new(Kind::Dark, object, pixels, text) }
    };
    let objects = by_object(view, |sight| sight.subject);

    let shown = frame
        .such_that(|it| !it.is_empty() && (frame.is_dark(it) || !it.subject.is_some_and(is_lamp)));
    let dark: Vec<_> = shown.iter().copied().filter(is_dark).collect();
    let is_all_dark = is_faint(&shown) || dark.len() as f64 >= WHOLLY * shown.len() as f64;
    // Things that are each black in colour have no cause in common.
    let is_dull = 2 * dark.iter().filter(|&&it| frame.sights[it].is_dull()).count() > dark.len();
    let whole = (is_all_dark && !is_dull && objects.len() != 1)
        .then(|| symptom(None, &shown, dark, String::new()));

    let of_object = |(object, all): (ObjectId, Vec<usize>)| {
        let mut dark: Vec<_> = all.iter().copied().filter(is_dark).collect();
        let share = |pixels: &[usize]| pixels.len() as f64 / all.len() as f64;
        let has =
            |index: usize, test: fn(&Clue) -> bool| frame.sights[index].clues.iter().any(test);
        let shiny = dark.iter().copied().filter(|&it| {
            has(it, |it| matches!(it, Clue::Glanced(_))) && !has(it, |it| *it == Clue::Spread)
        });
        if !is_faint(&all) && share(&dark) < WHOLLY && share(&Vec::from_iter(shiny)) < MOSTLY {
            // No light would help these, so they are no shadow.
            let leans = |it: &usize| has(*it, |it| matches!(it, Clue::Leans(_)));
            // Any smooth mesh has a few such pixels on its outline.
            let has_rim = share(&Vec::from_iter(dark.iter().copied().filter(leans))) >= NOTICEABLE;
            dark.retain(|it| {
                has(*it, |it| matches!(it, Clue::Back(_)))
                    || has_rim && leans(it)
                    || frame.sights[*it].truncated > 0.5
            });
        }
        symptom(Some(object), &all, dark, format!(", where it shows {:?}", view.name(object)))
    };
    whole.into_iter().chain(objects.into_iter().map(of_object)).collect()
}

/// Whether next to nothing goes straight through the medium in a pixel.
pub(in crate::lab) fn is_veiled(sight: &Sight) -> bool {
    sight.medium[2] < OPAQUE * sight.medium[0] && sight.depth_of_medium > 0.0
}

/// Milk and marble let nothing straight through either, but they are bright and hide nothing.
pub(super) fn murky(view: &View<'_>) -> Vec<Symptom> {
    let frame = view.frame;
    let shown = tally(&frame.sights, clue!(Clue::Shows(object) => object));
    let is_unseen =
        |object| shown.iter().all(|it| it.0 != object || it.1 < frame.share(FEWEST_PIXELS));
    let hides_something = |index: &&usize| {
        let (origin, direction, length) =
            view.probe.camera_ray(super::missing::center(frame.pixels[**index]));
        view.probe
            .cast(origin, direction, [0.0, length], |_| false)
            .is_some_and(|hit| is_unseen(hit.object))
    };
    let of_medium = |(medium, _)| {
        let within = frame.such_that(|it| it.has(Clue::Within(medium)));
        let [entered, left] =
            [0, 1].map(|part| within.iter().map(|&it| frame.sights[it].medium[part]).sum::<f64>());
        let mut pixels = within.clone();
        pixels.retain(|&it| is_veiled(&frame.sights[it]));
        let is_around = view.scene.camera.medium == Some(medium);
        let swallows = !is_around && left < OPAQUE * entered;
        let is_murky = swallows || pixels.iter().filter(hides_something).count() >= FEWEST_PIXELS;
        let (share, name) = (Percent(frame.share(pixels.len())), view.header.medium_name(medium));
        let text = format!(
            "In {share} of the picture, next to no light gets through the medium {name:?}."
        );
        let holder = view
            .objects()
            .find(|it| view.object(*it).interface.is_some_and(|it| it.inside == Some(medium)));
        (is_murky && 2 * pixels.len() > within.len().min(frame.pixels.len() / 2))
            .then(|| Symptom::new(Kind::Murky, holder, pixels, text))
    };
    tally(&frame.sights, clue!(Clue::Within(medium) => medium))
        .into_iter()
        .filter_map(of_medium)
        .collect()
}

/// Among many lights, a survey misses some by chance, and one more or less is no symptom.
pub(super) fn dead_lights(view: &View<'_>) -> Vec<Symptom> {
    const MOST_LIGHTS: usize = 16;
    let frame = view.frame;
    let pixels = frame.such_that(|sight| !sight.is_empty());
    let dead = |light: LightId| {
        let is_direct = |it: &Sight| {
            it.has(Clue::Aimed(light))
                && it.light_of(light).sampled > frame.black
                && !it.clues.iter().any(|it| matches!(it, Clue::Blocked(own, _) if *own == light))
        };
        let is_dead = 200 * frame.such_that(is_direct).len() <= pixels.len();
        let name = view.header.light_name(light);
        let text =
            format!("Shadow rays bring next to no light of {name:?} to what the camera sees.");
        let symptom = Symptom::new(Kind::DeadLight(light), None, pixels.clone(), text);
        is_dead.then(|| Symptom { names: vec![name.into()], ..symptom })
    };
    view.lights().filter(|_| view.header.lights.len() <= MOST_LIGHTS).filter_map(dead).collect()
}

/// No scatter can hit a point light or a sun, so behind glass their light is lost, not merely noisy.
/// Every glass has such a shadow. It is a symptom where it takes much of what the light shines on,
/// or all of an object.
pub(super) fn behind_glass(view: &View<'_>) -> Vec<Symptom> {
    let frame = view.frame;
    let is_delta = |light| matches!(view.source(light), Source::Light(_)) && !view.is_sky(light);
    let stopped =
        clue!(Clue::Blocked(light, pane) if is_delta(light) && view.is_glass(pane) => light);
    let shown = clue!(Clue::Shows(object) if !view.is_glass(object) => object);
    let everywhere = std::cell::LazyCell::new(|| tally(&frame.sights, shown));
    let of_light = |(light, share): (LightId, f64)| {
        let pixels = frame.such_that(|it| it.clues.iter().any(|it| stopped(*it) == Some(light)));
        let aimed = frame.such_that(|it| it.has(Clue::Aimed(light))).len();
        let is_covered = |(object, part): &(ObjectId, f64)| {
            let whole = everywhere.iter().find(|it| it.0 == *object).map_or(1.0, |it| it.1);
            whole >= 0.01 && part * share >= MOSTLY * whole
        };
        let covered = tally(pixels.iter().map(|&it| &frame.sights[it]), shown);
        let is_much = share >= NOTICEABLE && 5 * pixels.len() >= aimed;
        let name = view.header.light_name(light);
        let text = format!("Glass keeps {name:?} from {} of the picture.", Percent(share));
        (is_much || covered.iter().any(is_covered))
            .then(|| Symptom::new(Kind::BehindGlass(light), None, pixels, text))
    };
    tally(&frame.sights, stopped).into_iter().take(4).filter_map(of_light).collect()
}

pub(super) fn truncated(view: &View<'_>) -> Vec<Symptom> {
    let (pixels, limit) =
        (view.frame.such_that(|it| it.truncated > 0.15), view.lab.original.file.settings.max_depth);
    let text = format!(
        "The limit of {} scatters cuts off paths that still carry light, in {} of the picture.",
        limit.unwrap_or_default(),
        Percent(view.frame.share(pixels.len()))
    );
    vec![Symptom::new(Kind::Truncated, None, pixels, text)]
}
