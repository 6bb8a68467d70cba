//! Names all that `pathscope` and `pathscope-events` exported in release 0.1: each item, signature,
//! field, variant and trait. It passes by compiling. It was generated from that release's rustdoc
//! JSON and is never edited: where it fails, so do users' programs.

#![allow(dead_code, deprecated, unused_imports, unreachable_patterns, clippy::all)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use pathscope::{BuiltIn, Diagnosis, Error, Fault, Film, Filter, Pixel, Progress, Region, Render, Rgb, SamplerKind, Scene, Settings, SimdLevel, Strategy, built_in_scenes, events, glam, import, load, look, metrics, observe, plugin, scene};
use serde::Serialize;
use serde::de::DeserializeOwned;

const _: fn(events::Event) -> pathscope_events::Event = |it| it;

mod events_wire_emitter {
    use super::*;
    fn new<W: std::io::Write>(out: W, header: events::Header) -> std::io::Result<events::wire::Emitter<W>> { events::wire::Emitter::new(out, header) }
    fn object<W: std::io::Write>(it: &events::wire::Emitter<W>, name: &str) -> events::ObjectId { events::wire::Emitter::object(it, name) }
    fn medium<W: std::io::Write>(it: &events::wire::Emitter<W>, name: &str) -> events::MediumId { events::wire::Emitter::medium(it, name) }
    fn light<W: std::io::Write>(it: &events::wire::Emitter<W>, name: &str) -> events::LightId { events::wire::Emitter::light(it, name) }
    fn path<'s, W: std::io::Write>(it: &'s events::wire::Emitter<W>, start: events::New) -> events::wire::PathEmitter<'s, W> { events::wire::Emitter::path(it, start) }
    fn finish<W: std::io::Write>(it: events::wire::Emitter<W>) -> std::io::Result<W> { events::wire::Emitter::finish(it) }
    fn traits<W: std::io::Write>(it: events::wire::Emitter<W>) -> impl Send + Sync where W: Send { it }
    fn traits1<W: std::io::Write>(it: events::wire::Emitter<W>) -> impl Unpin where W: Unpin { it }
    fn traits2<W: std::io::Write>(it: events::wire::Emitter<W>) -> impl RefUnwindSafe + UnwindSafe { it }
    fn traits3<W: Debug + std::io::Write>(it: events::wire::Emitter<W>) -> impl Debug { it }
}

mod events_wire_path_emitter {
    use super::*;
    fn push<W: std::io::Write>(it: &mut events::wire::PathEmitter<'_, W>, event: impl Into<events::Event>) { events::wire::PathEmitter::push(it, event) }
    fn traits<'a, W: std::io::Write>(it: events::wire::PathEmitter<'a, W>) -> impl Send + Sync where W: Send { it }
    fn traits1<'a, W: std::io::Write>(it: events::wire::PathEmitter<'a, W>) -> impl RefUnwindSafe + Unpin + UnwindSafe { it }
    fn traits2<'a, W: Debug + std::io::Write>(it: events::wire::PathEmitter<'a, W>) -> impl Debug { it }
}

mod events_wire_read_error {
    use super::*;
    fn make_io(a0: std::io::Error) -> events::wire::ReadError { events::wire::ReadError::Io(a0) }
    fn make_invalid(line: u64, message: String) -> events::wire::ReadError { events::wire::ReadError::Invalid { line, message } }
    fn variants(it: events::wire::ReadError) { match it {
        events::wire::ReadError::Io(a0) => { let _: std::io::Error = a0; }
        events::wire::ReadError::Invalid { line, message } => { let _: u64 = line; let _: String = message; }
        _ => {}
    } }
    fn traits(it: events::wire::ReadError) -> impl Debug + Display + From<std::io::Error> + Send + Sync + Unpin + std::error::Error { it }
}

mod events_wire_reader {
    use super::*;
    fn new<R: std::io::BufRead>(input: R) -> Result<events::wire::Reader<R>, events::wire::ReadError> { events::wire::Reader::new(input) }
    fn next_path<'s, R: std::io::BufRead>(it: &'s mut events::wire::Reader<R>) -> Result<Option<events::Path<'s>>, events::wire::ReadError> { events::wire::Reader::next_path(it) }
    fn header<'s, R: std::io::BufRead>(it: &'s events::wire::Reader<R>) -> &'s Arc<events::Header> { events::wire::Reader::header(it) }
    fn fields<'s, R: std::io::BufRead>(it: &'s events::wire::Reader<R>) -> &'s std::collections::BTreeSet<String> { events::wire::Reader::fields(it) }
    fn warnings<R: std::io::BufRead>(it: &events::wire::Reader<R>) -> Vec<String> { events::wire::Reader::warnings(it) }
    fn traits<R>(it: events::wire::Reader<R>) -> impl Send where R: Send { it }
    fn traits1<R>(it: events::wire::Reader<R>) -> impl Sync where R: Sync { it }
    fn traits2<R>(it: events::wire::Reader<R>) -> impl Unpin where R: Unpin { it }
    fn traits3<R>(it: events::wire::Reader<R>) -> impl UnwindSafe where R: UnwindSafe { it }
    fn traits4<R>(it: events::wire::Reader<R>) -> impl RefUnwindSafe where R: RefUnwindSafe { it }
    fn traits5<R: Debug>(it: events::wire::Reader<R>) -> impl Debug { it }
}
fn events_wire_write_header(out: &mut impl std::io::Write, header: &events::Header) -> std::io::Result<()> { events::wire::write_header(out, header) }
fn events_wire_write_path(out: &mut impl std::io::Write, path: &events::Path<'_>) -> std::io::Result<()> { events::wire::write_path(out, path) }
const _: u32 = events::wire::VERSION;

mod events_field {
    use super::*;
    fn make_flag<'a>(a0: bool) -> events::Field<'a> { events::Field::Flag(a0) }
    fn make_integer<'a>(a0: u32) -> events::Field<'a> { events::Field::Integer(a0) }
    fn make_number<'a>(a0: f64) -> events::Field<'a> { events::Field::Number(a0) }
    fn make_numbers<'a>(a0: &'a [f64]) -> events::Field<'a> { events::Field::Numbers(a0) }
    fn make_pixel<'a>(a0: events::Pixel) -> events::Field<'a> { events::Field::Pixel(a0) }
    fn make_word<'a>(a0: &'static str) -> events::Field<'a> { events::Field::Word(a0) }
    fn make_object<'a>(a0: Option<events::ObjectId>) -> events::Field<'a> { events::Field::Object(a0) }
    fn make_medium<'a>(a0: Option<events::MediumId>) -> events::Field<'a> { events::Field::Medium(a0) }
    fn make_light<'a>(a0: events::LightId) -> events::Field<'a> { events::Field::Light(a0) }
    fn variants<'a>(it: events::Field<'a>) { match it {
        events::Field::Flag(a0) => { let _: bool = a0; }
        events::Field::Integer(a0) => { let _: u32 = a0; }
        events::Field::Number(a0) => { let _: f64 = a0; }
        events::Field::Numbers(a0) => { let _: &'a [f64] = a0; }
        events::Field::Pixel(a0) => { let _: events::Pixel = a0; }
        events::Field::Word(a0) => { let _: &'static str = a0; }
        events::Field::Object(a0) => { let _: Option<events::ObjectId> = a0; }
        events::Field::Medium(a0) => { let _: Option<events::MediumId> = a0; }
        events::Field::Light(a0) => { let _: events::LightId = a0; }
        _ => {}
    } }
    fn name_in<'h>(it: &events::Field<'_>, header: &'h events::Header) -> Option<&'h str> { events::Field::name_in(it, header) }
    fn traits<'a>(it: events::Field<'a>) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_header {
    use super::*;
    fn field_width(it: &mut events::Header) -> &mut u32 { &mut it.width }
    fn field_height(it: &mut events::Header) -> &mut u32 { &mut it.height }
    fn field_precision(it: &mut events::Header) -> &mut events::Precision { &mut it.precision }
    fn field_objects(it: &mut events::Header) -> &mut Vec<events::ObjectInfo> { &mut it.objects }
    fn field_media(it: &mut events::Header) -> &mut Vec<String> { &mut it.media }
    fn field_lights(it: &mut events::Header) -> &mut Vec<String> { &mut it.lights }
    fn field_filter(it: &mut events::Header) -> &mut Option<String> { &mut it.filter }
    fn field_cropped(it: &mut events::Header) -> &mut bool { &mut it.cropped }
    fn field_all_fields(it: &mut events::Header) -> &mut bool { &mut it.all_fields }
    fn new(width: u32, height: u32) -> events::Header { events::Header::new(width, height) }
    fn object<'s>(it: &'s events::Header, id: events::ObjectId) -> Option<&'s events::ObjectInfo> { events::Header::object(it, id) }
    fn find_object(it: &events::Header, name: &str) -> Option<events::ObjectId> { events::Header::find_object(it, name) }
    fn object_name<'s>(it: &'s events::Header, id: events::ObjectId) -> &'s str { events::Header::object_name(it, id) }
    fn medium_name<'s>(it: &'s events::Header, id: events::MediumId) -> &'s str { events::Header::medium_name(it, id) }
    fn light_name<'s>(it: &'s events::Header, id: events::LightId) -> &'s str { events::Header::light_name(it, id) }
    fn traits(it: events::Header) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_light_id {
    use super::*;
    fn field_0(it: &mut events::LightId) -> &mut u32 { &mut it.0 }
    fn literal(a0: u32) -> events::LightId { events::LightId(a0) }
    fn traits(it: events::LightId) -> impl Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe { it }
}

mod events_medium_id {
    use super::*;
    fn field_0(it: &mut events::MediumId) -> &mut u32 { &mut it.0 }
    fn literal(a0: u32) -> events::MediumId { events::MediumId(a0) }
    fn traits(it: events::MediumId) -> impl Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe { it }
}

mod events_object_id {
    use super::*;
    fn field_0(it: &mut events::ObjectId) -> &mut u32 { &mut it.0 }
    fn literal(a0: u32) -> events::ObjectId { events::ObjectId(a0) }
    fn traits(it: events::ObjectId) -> impl Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe { it }
}

mod events_object_info {
    use super::*;
    fn field_name(it: &mut events::ObjectInfo) -> &mut String { &mut it.name }
    fn field_opaque(it: &mut events::ObjectInfo) -> &mut Option<bool> { &mut it.opaque }
    fn field_closed(it: &mut events::ObjectInfo) -> &mut Option<bool> { &mut it.closed }
    fn field_solid(it: &mut events::ObjectInfo) -> &mut Option<bool> { &mut it.solid }
    fn field_medium(it: &mut events::ObjectInfo) -> &mut Option<events::MediumId> { &mut it.medium }
    fn field_faces_camera(it: &mut events::ObjectInfo) -> &mut Option<bool> { &mut it.faces_camera }
    fn field_sheet(it: &mut events::ObjectInfo) -> &mut Option<bool> { &mut it.sheet }
    fn field_bounds(it: &mut events::ObjectInfo) -> &mut Option<[glam::DVec3; 2]> { &mut it.bounds }
    fn new(name: impl Into<String>) -> events::ObjectInfo { events::ObjectInfo::new(name) }
    fn traits(it: events::ObjectInfo) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_precision {
    use super::*;
    fn variants(it: events::Precision) { match it {
        events::Precision::F32 => {}
        events::Precision::F64 => {}
        _ => {}
    } }
    fn traits(it: events::Precision) -> impl Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_on_path {
    use super::*;
    fn traits<F>(it: events::OnPath<F>) -> impl Send where F: Send { it }
    fn traits1<F>(it: events::OnPath<F>) -> impl Sync where F: Sync { it }
    fn traits2<F>(it: events::OnPath<F>) -> impl Unpin where F: Unpin { it }
    fn traits3<F>(it: events::OnPath<F>) -> impl UnwindSafe where F: UnwindSafe { it }
    fn traits4<F>(it: events::OnPath<F>) -> impl RefUnwindSafe where F: RefUnwindSafe { it }
    fn traits5<F: Debug>(it: events::OnPath<F>) -> impl Debug { it }
    fn traits6<F: FnMut(&events::Path<'_>) -> events::Flow + Send>(it: events::OnPath<F>) -> impl events::Observer { it }
}

mod events_path_buffer {
    use super::*;
    fn paths<'s>(it: &'s events::PathBuffer) -> impl Iterator<Item = events::Path<'s>> { events::PathBuffer::paths(it) }
    fn traits(it: events::PathBuffer) -> impl Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + events::Part { it }
}
fn events_on_event(callback: impl FnMut(&events::Path<'_>, &events::Event) -> events::Flow + Send) -> events::OnPath<impl FnMut(&events::Path<'_>) -> events::Flow + Send> { events::on_event(callback) }
fn events_on_path<F: FnMut(&events::Path<'_>) -> events::Flow + Send>(callback: F) -> events::OnPath<F> { events::on_path(callback) }
fn events_flow(it: events::Flow) -> std::ops::ControlFlow<()> { it }

mod events_observer {
    use super::*;
    struct Required;
    impl events::Observer for Required {
        type Part = events::PathBuffer;
        fn fork(&self) -> Self::Part { unreachable!() }
        fn merge(&mut self, _: Self::Part) -> events::Flow { unreachable!() }
    }
    struct Provided;
    impl events::Observer for Provided {
        type Part = events::PathBuffer;
        fn fork(&self) -> Self::Part { unreachable!() }
        fn merge(&mut self, _: Self::Part) -> events::Flow { unreachable!() }
        fn wants_costly_fields(&self) -> bool { unreachable!() }
        fn wants_nearest_blockers(&self) -> bool { unreachable!() }
        fn sample_in_hand(&self) -> Option<(events::Pixel, u32)> { unreachable!() }
    }
    fn supertraits(it: impl events::Observer) -> impl Send { it }
}

mod events_part {
    use super::*;
    struct Required;
    impl events::Part for Required {
        fn observe(&mut self, _: &events::Path<'_>) -> events::Flow { unreachable!() }
    }
    fn supertraits(it: impl events::Part) -> impl Send + 'static { it }
    fn as_object(_: &dyn events::Part) {}
}

mod events_path {
    use super::*;
    fn new<'a>(header: &'a Arc<events::Header>, events: &'a [events::Event]) -> Option<events::Path<'a>> { events::Path::new(header, events) }
    fn header<'a>(it: &events::Path<'a>) -> &'a Arc<events::Header> { events::Path::header(it) }
    fn events<'a>(it: &events::Path<'a>) -> &'a [events::Event] { events::Path::events(it) }
    fn pixel<'a>(it: &events::Path<'a>) -> events::Pixel { events::Path::pixel(it) }
    fn sample<'a>(it: &events::Path<'a>) -> u32 { events::Path::sample(it) }
    fn terminal<'a>(it: &events::Path<'a>) -> Option<&'a events::Terminal> { events::Path::terminal(it) }
    fn radiance<'a>(it: &events::Path<'a>) -> events::Rgb { events::Path::radiance(it) }
    fn value<'a>(it: &events::Path<'a>) -> Option<events::Rgb> { events::Path::value(it) }
    fn depth_at<'a>(it: &events::Path<'a>, index: usize) -> u32 { events::Path::depth_at(it, index) }
    fn traits<'a>(it: events::Path<'a>) -> impl Clone + Copy + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_pixel {
    use super::*;
    fn field_x(it: &mut events::Pixel) -> &mut u32 { &mut it.x }
    fn field_y(it: &mut events::Pixel) -> &mut u32 { &mut it.y }
    fn literal(x: u32, y: u32) -> events::Pixel { events::Pixel { x, y } }
    const fn new(x: u32, y: u32) -> events::Pixel { events::Pixel::new(x, y) }
    fn traits(it: events::Pixel) -> impl Clone + Copy + Debug + DeserializeOwned + Display + Eq + Hash + PartialEq + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe { it }
}
fn events_rgb(it: events::Rgb) -> glam::DVec3 { it }

mod events_event {
    use super::*;
    fn make_new(a0: events::New) -> events::Event { events::Event::New(a0) }
    fn make_bounce(a0: events::Bounce) -> events::Event { events::Event::Bounce(a0) }
    fn make_candidate_hit(a0: events::CandidateHit) -> events::Event { events::Event::CandidateHit(a0) }
    fn make_surface_hit(a0: events::SurfaceHit) -> events::Event { events::Event::SurfaceHit(a0) }
    fn make_medium_hit(a0: events::MediumHit) -> events::Event { events::Event::MediumHit(a0) }
    fn make_boundary(a0: events::Boundary) -> events::Event { events::Event::Boundary(a0) }
    fn make_light_sample(a0: events::LightSample) -> events::Event { events::Event::LightSample(a0) }
    fn make_contribution(a0: events::Contribution) -> events::Event { events::Event::Contribution(a0) }
    fn make_scatter(a0: events::Scatter) -> events::Event { events::Event::Scatter(a0) }
    fn make_roulette(a0: events::Roulette) -> events::Event { events::Event::Roulette(a0) }
    fn make_terminal(a0: events::Terminal) -> events::Event { events::Event::Terminal(a0) }
    fn variants(it: events::Event) { match it {
        events::Event::New(a0) => { let _: events::New = a0; }
        events::Event::Bounce(a0) => { let _: events::Bounce = a0; }
        events::Event::CandidateHit(a0) => { let _: events::CandidateHit = a0; }
        events::Event::SurfaceHit(a0) => { let _: events::SurfaceHit = a0; }
        events::Event::MediumHit(a0) => { let _: events::MediumHit = a0; }
        events::Event::Boundary(a0) => { let _: events::Boundary = a0; }
        events::Event::LightSample(a0) => { let _: events::LightSample = a0; }
        events::Event::Contribution(a0) => { let _: events::Contribution = a0; }
        events::Event::Scatter(a0) => { let _: events::Scatter = a0; }
        events::Event::Roulette(a0) => { let _: events::Roulette = a0; }
        events::Event::Terminal(a0) => { let _: events::Terminal = a0; }
        _ => {}
    } }
    fn name(it: &events::Event) -> &'static str { events::Event::name(it) }
    fn fields<'a>(it: &'a events::Event, visit: impl FnMut(&'static str, events::Field<'a>)) { events::Event::fields(it, visit) }
    fn traits(it: events::Event) -> impl Clone + Copy + Debug + From<events::Bounce> + From<events::Boundary> + From<events::CandidateHit> + From<events::Contribution> + From<events::LightSample> + From<events::MediumHit> + From<events::New> + From<events::Roulette> + From<events::Scatter> + From<events::SurfaceHit> + From<events::Terminal> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_new {
    use super::*;
    fn field_pixel(it: &mut events::New) -> &mut events::Pixel { &mut it.pixel }
    fn field_sample(it: &mut events::New) -> &mut u32 { &mut it.sample }
    fn field_origin(it: &mut events::New) -> &mut Option<glam::DVec3> { &mut it.origin }
    fn field_direction(it: &mut events::New) -> &mut Option<glam::DVec3> { &mut it.direction }
    fn field_medium(it: &mut events::New) -> &mut Option<Option<events::MediumId>> { &mut it.medium }
    fn field_random(it: &mut events::New) -> &mut Option<events::Random> { &mut it.random }
    fn new(pixel: events::Pixel, sample: u32) -> events::New { events::New::new(pixel, sample) }
    fn origin(it: events::New, value: glam::DVec3) -> events::New { events::New::origin(it, value) }
    fn direction(it: events::New, value: glam::DVec3) -> events::New { events::New::direction(it, value) }
    fn medium(it: events::New, value: Option<events::MediumId>) -> events::New { events::New::medium(it, value) }
    fn random(it: events::New, value: events::Random) -> events::New { events::New::random(it, value) }
    fn traits(it: events::New) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::New> { it }
}

mod events_bounce {
    use super::*;
    fn field_depth(it: &mut events::Bounce) -> &mut Option<u32> { &mut it.depth }
    fn field_throughput(it: &mut events::Bounce) -> &mut Option<events::Rgb> { &mut it.throughput }
    fn field_medium(it: &mut events::Bounce) -> &mut Option<Option<events::MediumId>> { &mut it.medium }
    fn new() -> events::Bounce { events::Bounce::new() }
    fn depth(it: events::Bounce, value: u32) -> events::Bounce { events::Bounce::depth(it, value) }
    fn throughput(it: events::Bounce, value: events::Rgb) -> events::Bounce { events::Bounce::throughput(it, value) }
    fn medium(it: events::Bounce, value: Option<events::MediumId>) -> events::Bounce { events::Bounce::medium(it, value) }
    fn traits(it: events::Bounce) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Bounce> { it }
}

mod events_candidate_hit {
    use super::*;
    fn field_object(it: &mut events::CandidateHit) -> &mut Option<events::ObjectId> { &mut it.object }
    fn field_t(it: &mut events::CandidateHit) -> &mut Option<f64> { &mut it.t }
    fn new() -> events::CandidateHit { events::CandidateHit::new() }
    fn object(it: events::CandidateHit, value: events::ObjectId) -> events::CandidateHit { events::CandidateHit::object(it, value) }
    fn t(it: events::CandidateHit, value: f64) -> events::CandidateHit { events::CandidateHit::t(it, value) }
    fn traits(it: events::CandidateHit) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::CandidateHit> { it }
}

mod events_surface_hit {
    use super::*;
    fn field_object(it: &mut events::SurfaceHit) -> &mut Option<events::ObjectId> { &mut it.object }
    fn field_position(it: &mut events::SurfaceHit) -> &mut Option<glam::DVec3> { &mut it.position }
    fn field_front_face(it: &mut events::SurfaceHit) -> &mut Option<bool> { &mut it.front_face }
    fn field_t(it: &mut events::SurfaceHit) -> &mut Option<f64> { &mut it.t }
    fn field_primitive(it: &mut events::SurfaceHit) -> &mut Option<u32> { &mut it.primitive }
    fn field_normal(it: &mut events::SurfaceHit) -> &mut Option<glam::DVec3> { &mut it.normal }
    fn field_shading_normal(it: &mut events::SurfaceHit) -> &mut Option<glam::DVec3> { &mut it.shading_normal }
    fn field_uv(it: &mut events::SurfaceHit) -> &mut Option<glam::DVec2> { &mut it.uv }
    fn field_albedo(it: &mut events::SurfaceHit) -> &mut Option<events::Rgb> { &mut it.albedo }
    fn field_transmittance(it: &mut events::SurfaceHit) -> &mut Option<events::Rgb> { &mut it.transmittance }
    fn new() -> events::SurfaceHit { events::SurfaceHit::new() }
    fn object(it: events::SurfaceHit, value: events::ObjectId) -> events::SurfaceHit { events::SurfaceHit::object(it, value) }
    fn position(it: events::SurfaceHit, value: glam::DVec3) -> events::SurfaceHit { events::SurfaceHit::position(it, value) }
    fn front_face(it: events::SurfaceHit, value: bool) -> events::SurfaceHit { events::SurfaceHit::front_face(it, value) }
    fn t(it: events::SurfaceHit, value: f64) -> events::SurfaceHit { events::SurfaceHit::t(it, value) }
    fn primitive(it: events::SurfaceHit, value: u32) -> events::SurfaceHit { events::SurfaceHit::primitive(it, value) }
    fn normal(it: events::SurfaceHit, value: glam::DVec3) -> events::SurfaceHit { events::SurfaceHit::normal(it, value) }
    fn shading_normal(it: events::SurfaceHit, value: glam::DVec3) -> events::SurfaceHit { events::SurfaceHit::shading_normal(it, value) }
    fn uv(it: events::SurfaceHit, value: glam::DVec2) -> events::SurfaceHit { events::SurfaceHit::uv(it, value) }
    fn albedo(it: events::SurfaceHit, value: events::Rgb) -> events::SurfaceHit { events::SurfaceHit::albedo(it, value) }
    fn transmittance(it: events::SurfaceHit, value: events::Rgb) -> events::SurfaceHit { events::SurfaceHit::transmittance(it, value) }
    fn traits(it: events::SurfaceHit) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::SurfaceHit> { it }
}

mod events_medium_hit {
    use super::*;
    fn field_position(it: &mut events::MediumHit) -> &mut Option<glam::DVec3> { &mut it.position }
    fn field_medium(it: &mut events::MediumHit) -> &mut Option<Option<events::MediumId>> { &mut it.medium }
    fn field_distance(it: &mut events::MediumHit) -> &mut Option<f64> { &mut it.distance }
    fn field_limit(it: &mut events::MediumHit) -> &mut Option<f64> { &mut it.limit }
    fn field_transmittance(it: &mut events::MediumHit) -> &mut Option<events::Rgb> { &mut it.transmittance }
    fn new() -> events::MediumHit { events::MediumHit::new() }
    fn position(it: events::MediumHit, value: glam::DVec3) -> events::MediumHit { events::MediumHit::position(it, value) }
    fn medium(it: events::MediumHit, value: Option<events::MediumId>) -> events::MediumHit { events::MediumHit::medium(it, value) }
    fn distance(it: events::MediumHit, value: f64) -> events::MediumHit { events::MediumHit::distance(it, value) }
    fn limit(it: events::MediumHit, value: f64) -> events::MediumHit { events::MediumHit::limit(it, value) }
    fn transmittance(it: events::MediumHit, value: events::Rgb) -> events::MediumHit { events::MediumHit::transmittance(it, value) }
    fn traits(it: events::MediumHit) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::MediumHit> { it }
}

mod events_boundary {
    use super::*;
    fn field_object(it: &mut events::Boundary) -> &mut Option<events::ObjectId> { &mut it.object }
    fn field_position(it: &mut events::Boundary) -> &mut Option<glam::DVec3> { &mut it.position }
    fn field_front_face(it: &mut events::Boundary) -> &mut Option<bool> { &mut it.front_face }
    fn field_transmittance(it: &mut events::Boundary) -> &mut Option<events::Rgb> { &mut it.transmittance }
    fn new() -> events::Boundary { events::Boundary::new() }
    fn object(it: events::Boundary, value: events::ObjectId) -> events::Boundary { events::Boundary::object(it, value) }
    fn position(it: events::Boundary, value: glam::DVec3) -> events::Boundary { events::Boundary::position(it, value) }
    fn front_face(it: events::Boundary, value: bool) -> events::Boundary { events::Boundary::front_face(it, value) }
    fn transmittance(it: events::Boundary, value: events::Rgb) -> events::Boundary { events::Boundary::transmittance(it, value) }
    fn traits(it: events::Boundary) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Boundary> { it }
}

mod events_light_sample {
    use super::*;
    fn field_light(it: &mut events::LightSample) -> &mut Option<events::LightId> { &mut it.light }
    fn field_position(it: &mut events::LightSample) -> &mut Option<glam::DVec3> { &mut it.position }
    fn field_direction(it: &mut events::LightSample) -> &mut Option<glam::DVec3> { &mut it.direction }
    fn field_light_pdf(it: &mut events::LightSample) -> &mut Option<f64> { &mut it.light_pdf }
    fn field_scatter_pdf(it: &mut events::LightSample) -> &mut Option<f64> { &mut it.scatter_pdf }
    fn field_blocker(it: &mut events::LightSample) -> &mut Option<Option<events::ObjectId>> { &mut it.blocker }
    fn field_transmittance(it: &mut events::LightSample) -> &mut Option<events::Rgb> { &mut it.transmittance }
    fn field_end_medium(it: &mut events::LightSample) -> &mut Option<Option<events::MediumId>> { &mut it.end_medium }
    fn new() -> events::LightSample { events::LightSample::new() }
    fn light(it: events::LightSample, value: events::LightId) -> events::LightSample { events::LightSample::light(it, value) }
    fn position(it: events::LightSample, value: glam::DVec3) -> events::LightSample { events::LightSample::position(it, value) }
    fn direction(it: events::LightSample, value: glam::DVec3) -> events::LightSample { events::LightSample::direction(it, value) }
    fn light_pdf(it: events::LightSample, value: f64) -> events::LightSample { events::LightSample::light_pdf(it, value) }
    fn scatter_pdf(it: events::LightSample, value: f64) -> events::LightSample { events::LightSample::scatter_pdf(it, value) }
    fn blocker(it: events::LightSample, value: Option<events::ObjectId>) -> events::LightSample { events::LightSample::blocker(it, value) }
    fn transmittance(it: events::LightSample, value: events::Rgb) -> events::LightSample { events::LightSample::transmittance(it, value) }
    fn end_medium(it: events::LightSample, value: Option<events::MediumId>) -> events::LightSample { events::LightSample::end_medium(it, value) }
    fn traits(it: events::LightSample) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::LightSample> { it }
}

mod events_contribution {
    use super::*;
    fn field_radiance(it: &mut events::Contribution) -> &mut Option<events::Rgb> { &mut it.radiance }
    fn field_light(it: &mut events::Contribution) -> &mut Option<events::LightId> { &mut it.light }
    fn field_via(it: &mut events::Contribution) -> &mut Option<events::Via> { &mut it.via }
    fn field_mis_weight(it: &mut events::Contribution) -> &mut Option<f64> { &mut it.mis_weight }
    fn field_other_mis_weight(it: &mut events::Contribution) -> &mut Option<f64> { &mut it.other_mis_weight }
    fn field_light_pdf(it: &mut events::Contribution) -> &mut Option<f64> { &mut it.light_pdf }
    fn field_scatter_pdf(it: &mut events::Contribution) -> &mut Option<f64> { &mut it.scatter_pdf }
    fn field_lobe(it: &mut events::Contribution) -> &mut Option<events::Lobe> { &mut it.lobe }
    fn field_refracted(it: &mut events::Contribution) -> &mut Option<bool> { &mut it.refracted }
    fn new() -> events::Contribution { events::Contribution::new() }
    fn radiance(it: events::Contribution, value: events::Rgb) -> events::Contribution { events::Contribution::radiance(it, value) }
    fn light(it: events::Contribution, value: events::LightId) -> events::Contribution { events::Contribution::light(it, value) }
    fn via(it: events::Contribution, value: events::Via) -> events::Contribution { events::Contribution::via(it, value) }
    fn mis_weight(it: events::Contribution, value: f64) -> events::Contribution { events::Contribution::mis_weight(it, value) }
    fn other_mis_weight(it: events::Contribution, value: f64) -> events::Contribution { events::Contribution::other_mis_weight(it, value) }
    fn light_pdf(it: events::Contribution, value: f64) -> events::Contribution { events::Contribution::light_pdf(it, value) }
    fn scatter_pdf(it: events::Contribution, value: f64) -> events::Contribution { events::Contribution::scatter_pdf(it, value) }
    fn lobe(it: events::Contribution, value: events::Lobe) -> events::Contribution { events::Contribution::lobe(it, value) }
    fn refracted(it: events::Contribution, value: bool) -> events::Contribution { events::Contribution::refracted(it, value) }
    fn traits(it: events::Contribution) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Contribution> { it }
}

mod events_scatter {
    use super::*;
    fn field_lobe(it: &mut events::Scatter) -> &mut events::Lobe { &mut it.lobe }
    fn field_direction(it: &mut events::Scatter) -> &mut Option<glam::DVec3> { &mut it.direction }
    fn field_refracted(it: &mut events::Scatter) -> &mut Option<bool> { &mut it.refracted }
    fn field_weight(it: &mut events::Scatter) -> &mut Option<events::Rgb> { &mut it.weight }
    fn field_pdf(it: &mut events::Scatter) -> &mut Option<f64> { &mut it.pdf }
    fn field_evaluated_pdf(it: &mut events::Scatter) -> &mut Option<f64> { &mut it.evaluated_pdf }
    fn field_eta(it: &mut events::Scatter) -> &mut Option<f64> { &mut it.eta }
    fn field_random(it: &mut events::Scatter) -> &mut Option<events::Random> { &mut it.random }
    fn new(lobe: events::Lobe) -> events::Scatter { events::Scatter::new(lobe) }
    fn direction(it: events::Scatter, value: glam::DVec3) -> events::Scatter { events::Scatter::direction(it, value) }
    fn refracted(it: events::Scatter, value: bool) -> events::Scatter { events::Scatter::refracted(it, value) }
    fn weight(it: events::Scatter, value: events::Rgb) -> events::Scatter { events::Scatter::weight(it, value) }
    fn pdf(it: events::Scatter, value: f64) -> events::Scatter { events::Scatter::pdf(it, value) }
    fn evaluated_pdf(it: events::Scatter, value: f64) -> events::Scatter { events::Scatter::evaluated_pdf(it, value) }
    fn eta(it: events::Scatter, value: f64) -> events::Scatter { events::Scatter::eta(it, value) }
    fn random(it: events::Scatter, value: events::Random) -> events::Scatter { events::Scatter::random(it, value) }
    fn traits(it: events::Scatter) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Scatter> { it }
}

mod events_roulette {
    use super::*;
    fn field_survival(it: &mut events::Roulette) -> &mut Option<f64> { &mut it.survival }
    fn new() -> events::Roulette { events::Roulette::new() }
    fn survival(it: events::Roulette, value: f64) -> events::Roulette { events::Roulette::survival(it, value) }
    fn traits(it: events::Roulette) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Roulette> { it }
}

mod events_terminal {
    use super::*;
    fn field_reason(it: &mut events::Terminal) -> &mut events::Reason { &mut it.reason }
    fn field_radiance(it: &mut events::Terminal) -> &mut Option<events::Rgb> { &mut it.radiance }
    fn field_survival(it: &mut events::Terminal) -> &mut Option<f64> { &mut it.survival }
    fn new(reason: events::Reason) -> events::Terminal { events::Terminal::new(reason) }
    fn radiance(it: events::Terminal, value: events::Rgb) -> events::Terminal { events::Terminal::radiance(it, value) }
    fn survival(it: events::Terminal, value: f64) -> events::Terminal { events::Terminal::survival(it, value) }
    fn traits(it: events::Terminal) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: events::Event) -> impl From<events::Terminal> { it }
}

mod events_lobe {
    use super::*;
    fn variants(it: events::Lobe) { match it {
        events::Lobe::Diffuse => {}
        events::Lobe::Glossy => {}
        events::Lobe::Specular => {}
        events::Lobe::Medium => {}
        _ => {}
    } }
    fn name(it: events::Lobe) -> &'static str { events::Lobe::name(it) }
    fn traits(it: events::Lobe) -> impl Clone + Copy + Debug + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_via {
    use super::*;
    fn variants(it: events::Via) { match it {
        events::Via::Hit => {}
        events::Via::LightSample => {}
        events::Via::Environment => {}
        _ => {}
    } }
    fn name(it: events::Via) -> &'static str { events::Via::name(it) }
    fn traits(it: events::Via) -> impl Clone + Copy + Debug + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_reason {
    use super::*;
    fn variants(it: events::Reason) { match it {
        events::Reason::NoHit => {}
        events::Reason::Absorbed => {}
        events::Reason::Roulette => {}
        events::Reason::MaxDepth => {}
        _ => {}
    } }
    fn name(it: events::Reason) -> &'static str { events::Reason::name(it) }
    fn traits(it: events::Reason) -> impl Clone + Copy + Debug + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod events_random {
    use super::*;
    fn new(numbers: &[f64]) -> events::Random { events::Random::new(numbers) }
    fn as_slice<'s>(it: &'s events::Random) -> &'s [f64] { events::Random::as_slice(it) }
    fn traits(it: events::Random) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
fn import_definition(it: import::Definition) -> (String, String) { it }

mod import_error {
    use super::*;
    fn field_location(it: &mut import::Error) -> &mut import::Location { &mut it.location }
    fn field_message(it: &mut import::Error) -> &mut String { &mut it.message }
    fn traits(it: import::Error) -> impl Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error { it }
}

mod import_imported {
    use super::*;
    fn field_description(it: &mut import::Imported) -> &mut scene::Description { &mut it.description }
    fn field_settings(it: &mut import::Imported) -> &mut Settings { &mut it.settings }
    fn field_frames(it: &mut import::Imported) -> &mut u32 { &mut it.frames }
    fn field_warnings(it: &mut import::Imported) -> &mut Vec<import::Warning> { &mut it.warnings }
    fn field_files(it: &mut import::Imported) -> &mut Vec<std::path::PathBuf> { &mut it.files }
    fn traits(it: import::Imported) -> impl Clone + Debug + Send + Sync + Unpin { it }
}

mod import_location {
    use super::*;
    fn field_file(it: &mut import::Location) -> &mut Arc<std::path::Path> { &mut it.file }
    fn field_line(it: &mut import::Location) -> &mut Option<u32> { &mut it.line }
    fn traits(it: import::Location) -> impl Clone + Debug + Display + Eq + Hash + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod import_warning {
    use super::*;
    fn field_location(it: &mut import::Warning) -> &mut import::Location { &mut it.location }
    fn field_kind(it: &mut import::Warning) -> &mut import::WarningKind { &mut it.kind }
    fn field_message(it: &mut import::Warning) -> &mut String { &mut it.message }
    fn traits(it: import::Warning) -> impl Clone + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod import_warning_kind {
    use super::*;
    fn variants(it: import::WarningKind) { match it {
        import::WarningKind::Unsupported => {}
        import::WarningKind::Repaired => {}
        import::WarningKind::Note => {}
        _ => {}
    } }
    fn traits(it: import::WarningKind) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
fn import_load_toml(name: impl AsRef<std::path::Path>, text: &str, definitions: &[import::Definition]) -> Result<import::Imported, import::Error> { import::load_toml(name, text, definitions) }

mod observe_check {
    use super::*;
    fn new() -> observe::Check { observe::Check::new() }
    fn defects(it: observe::Check, name: impl Into<String>, detector: impl observe::Detector) -> observe::Check { observe::Check::defects(it, name, detector) }
    fn advice(it: observe::Check, name: impl Into<String>, detector: impl observe::Detector) -> observe::Check { observe::Check::advice(it, name, detector) }
    fn stop_at_first(it: observe::Check, stop: bool) -> observe::Check { observe::Check::stop_at_first(it, stop) }
    fn keep_examples(it: observe::Check, most: usize) -> observe::Check { observe::Check::keep_examples(it, most) }
    fn map_pixels(it: observe::Check, map: bool) -> observe::Check { observe::Check::map_pixels(it, map) }
    fn list_buggy_samples(it: observe::Check, list: bool) -> observe::Check { observe::Check::list_buggy_samples(it, list) }
    fn findings_in(it: &observe::Check, path: &events::Path<'_>) -> Vec<observe::Finding> { observe::Check::findings_in(it, path) }
    fn finish(it: observe::Check) -> observe::Summary { observe::Check::finish(it) }
    fn finish_recording(it: observe::Check, header: &events::Header, fields: &std::collections::BTreeSet<String>) -> observe::Summary { observe::Check::finish_recording(it, header, fields) }
    fn traits(it: observe::Check) -> impl Default + Send + Sync + Unpin + events::Observer { it }
}

mod observe_detector {
    use super::*;
    struct Required;
    impl observe::Detector for Required {
        fn inspect(&self, _: &events::Path<'_>, _: &mut observe::Report<'_>) { unreachable!() }
    }
    fn supertraits(it: impl observe::Detector) -> impl Send + Sync + 'static { it }
    fn as_object(_: &dyn observe::Detector) {}
    fn blanket0<F: Fn(&events::Path<'_>, &mut observe::Report<'_>) + Send + Sync + 'static>(it: F) -> impl observe::Detector { it }
}

mod observe_example {
    use super::*;
    fn field_pixel(it: &mut observe::Example) -> &mut events::Pixel { &mut it.pixel }
    fn field_sample(it: &mut observe::Example) -> &mut u32 { &mut it.sample }
    fn field_depth(it: &mut observe::Example) -> &mut u32 { &mut it.depth }
    fn field_event(it: &mut observe::Example) -> &mut usize { &mut it.event }
    fn traits(it: observe::Example) -> impl Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + RefUnwindSafe + Send + Serialize + Sync + Unpin + UnwindSafe { it }
}

mod observe_finding {
    use super::*;
    fn field_detector(it: &mut observe::Finding) -> &mut String { &mut it.detector }
    fn field_severity(it: &mut observe::Finding) -> &mut observe::Severity { &mut it.severity }
    fn field_object(it: &mut observe::Finding) -> &mut Option<String> { &mut it.object }
    fn field_count(it: &mut observe::Finding) -> &mut u64 { &mut it.count }
    fn field_message(it: &mut observe::Finding) -> &mut String { &mut it.message }
    fn field_primitives(it: &mut observe::Finding) -> &mut Vec<u32> { &mut it.primitives }
    fn field_examples(it: &mut observe::Finding) -> &mut Vec<observe::Example> { &mut it.examples }
    fn field_is_aggregate(it: &mut observe::Finding) -> &mut bool { &mut it.is_aggregate }
    fn field_follows(it: &mut observe::Finding) -> &mut Option<String> { &mut it.follows }
    fn field_pixels(it: &mut observe::Finding) -> &mut Vec<(events::Pixel, u32)> { &mut it.pixels }
    fn traits(it: observe::Finding) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_layer {
    use super::*;
    fn variants(it: observe::Layer) { match it {
        observe::Layer::Albedo => {}
        observe::Layer::Normal => {}
        observe::Layer::ShadingNormal => {}
        observe::Layer::Depth => {}
        observe::Layer::Position => {}
        observe::Layer::ObjectId => {}
        observe::Layer::Variance => {}
        observe::Layer::PathLength => {}
        _ => {}
    } }
    const _: &[(&str, observe::Layer)] = observe::Layer::ALL;
    fn traits(it: observe::Layer) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_layers {
    use super::*;
    fn new(layers: &[observe::Layer]) -> observe::Layers { observe::Layers::new(layers) }
    fn pixels(it: &observe::Layers, index: usize) -> impl Iterator<Item = [f32; 3]> { observe::Layers::pixels(it, index) }
    fn traits(it: observe::Layers) -> impl Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + events::Observer { it }
}

mod observe_plan {
    use super::*;
    fn field_detectors(it: &mut observe::Plan) -> &mut Vec<(String, Option<String>)> { &mut it.detectors }
    fn field_sealed(it: &mut observe::Plan) -> &mut bool { &mut it.sealed }
    fn of<'a>(detectors: impl IntoIterator<Item = &'a str>) -> observe::Plan { observe::Plan::of(detectors) }
    fn check(it: &observe::Plan, header: &events::Header) -> Result<observe::Check, String> { observe::Plan::check(it, header) }
    fn traits(it: observe::Plan) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_report {
    use super::*;
    fn flag(it: &mut observe::Report<'_>, object: Option<events::ObjectId>, event: usize, message: impl Display) { observe::Report::flag(it, object, event, message) }
    fn flag_primitive(it: &mut observe::Report<'_>, object: events::ObjectId, primitive: u32, event: usize, message: impl Display) { observe::Report::flag_primitive(it, object, primitive, event, message) }
    fn traits<'a>(it: observe::Report<'a>) -> impl RefUnwindSafe + Send + Sync + Unpin { it }
}

mod observe_sample_set {
    use super::*;
    fn len(it: &observe::SampleSet) -> u64 { observe::SampleSet::len(it) }
    fn is_empty(it: &observe::SampleSet) -> bool { observe::SampleSet::is_empty(it) }
    fn contains(it: &observe::SampleSet, a1: (events::Pixel, u32)) -> bool { observe::SampleSet::contains(it, a1) }
    fn iter(it: &observe::SampleSet) -> impl Iterator<Item = (events::Pixel, u32)> { observe::SampleSet::iter(it) }
    fn traits(it: observe::SampleSet) -> impl Clone + Debug + Default + Eq + Extend<(events::Pixel, u32)> + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_segment {
    use super::*;
    fn field_from(it: &mut observe::Segment) -> &mut glam::DVec3 { &mut it.from }
    fn field_to(it: &mut observe::Segment) -> &mut glam::DVec3 { &mut it.to }
    fn field_kind(it: &mut observe::Segment) -> &mut observe::SegmentKind { &mut it.kind }
    fn field_event(it: &mut observe::Segment) -> &mut usize { &mut it.event }
    fn traits(it: observe::Segment) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_segment_kind {
    use super::*;
    fn variants(it: observe::SegmentKind) { match it {
        observe::SegmentKind::Camera => {}
        observe::SegmentKind::Diffuse => {}
        observe::SegmentKind::Glossy => {}
        observe::SegmentKind::Specular => {}
        observe::SegmentKind::Refraction => {}
        observe::SegmentKind::Medium => {}
        observe::SegmentKind::Escape => {}
        observe::SegmentKind::Shadow => {}
        observe::SegmentKind::BlockedShadow => {}
        _ => {}
    } }
    const _: &[observe::SegmentKind] = observe::SegmentKind::ALL;
    fn name(it: observe::SegmentKind) -> &'static str { observe::SegmentKind::name(it) }
    fn color(it: observe::SegmentKind) -> [f32; 3] { observe::SegmentKind::color(it) }
    fn traits(it: observe::SegmentKind) -> impl Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_segments {
    use super::*;
    fn new() -> observe::Segments { observe::Segments::new() }
    fn of(path: &events::Path<'_>) -> observe::Segments { observe::Segments::of(path) }
    fn as_slice<'s>(it: &'s observe::Segments) -> &'s [observe::Segment] { observe::Segments::as_slice(it) }
    fn write_obj(it: &observe::Segments, out: &mut impl std::io::Write) -> std::io::Result<()> { observe::Segments::write_obj(it, out) }
    fn traits(it: observe::Segments) -> impl Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + events::Observer { it }
}

mod observe_severity {
    use super::*;
    fn variants(it: observe::Severity) { match it {
        observe::Severity::Defect => {}
        observe::Severity::Advice => {}
        _ => {}
    } }
    fn name(it: observe::Severity) -> &'static str { observe::Severity::name(it) }
    fn traits(it: observe::Severity) -> impl Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_skipped {
    use super::*;
    fn field_detector(it: &mut observe::Skipped) -> &mut String { &mut it.detector }
    fn field_reason(it: &mut observe::Skipped) -> &mut String { &mut it.reason }
    fn field_rules(it: &mut observe::Skipped) -> &mut Vec<String> { &mut it.rules }
    fn traits(it: observe::Skipped) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_summary {
    use super::*;
    fn field_samples(it: &mut observe::Summary) -> &mut u64 { &mut it.samples }
    fn field_buggy_samples(it: &mut observe::Summary) -> &mut u64 { &mut it.buggy_samples }
    fn field_findings(it: &mut observe::Summary) -> &mut Vec<observe::Finding> { &mut it.findings }
    fn field_skipped(it: &mut observe::Summary) -> &mut Vec<observe::Skipped> { &mut it.skipped }
    fn field_buggy(it: &mut observe::Summary) -> &mut observe::SampleSet { &mut it.buggy }
    fn traits(it: observe::Summary) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod observe_trace_printer {
    use super::*;
    fn new<W: std::io::Write>(out: W) -> observe::TracePrinter<W> { observe::TracePrinter::new(out) }
    fn verbose<W: std::io::Write>(it: observe::TracePrinter<W>, verbose: bool) -> observe::TracePrinter<W> { observe::TracePrinter::verbose(it, verbose) }
    fn annotate<W: std::io::Write>(it: observe::TracePrinter<W>, check: observe::Check) -> observe::TracePrinter<W> { observe::TracePrinter::annotate(it, check) }
    fn finish<W: std::io::Write>(it: observe::TracePrinter<W>) -> std::io::Result<W> { observe::TracePrinter::finish(it) }
    fn traits<W>(it: observe::TracePrinter<W>) -> impl Send where W: Send { it }
    fn traits1<W>(it: observe::TracePrinter<W>) -> impl Sync where W: Sync { it }
    fn traits2<W>(it: observe::TracePrinter<W>) -> impl Unpin where W: Unpin { it }
    fn traits3<W: std::io::Write + Send>(it: observe::TracePrinter<W>) -> impl events::Observer { it }
}

mod metrics_alias {
    use super::*;
    fn field_verdict(it: &mut metrics::Alias) -> &mut metrics::Verdict { &mut it.verdict }
    fn field_score(it: &mut metrics::Alias) -> &mut f64 { &mut it.score }
    fn field_score_error(it: &mut metrics::Alias) -> &mut f64 { &mut it.score_error }
    fn field_independent_score(it: &mut metrics::Alias) -> &mut Option<f64> { &mut it.independent_score }
    fn field_independent_error(it: &mut metrics::Alias) -> &mut Option<f64> { &mut it.independent_error }
    fn field_floor(it: &mut metrics::Alias) -> &mut f64 { &mut it.floor }
    fn field_threshold(it: &mut metrics::Alias) -> &mut f64 { &mut it.threshold }
    fn field_alias_rms(it: &mut metrics::Alias) -> &mut f64 { &mut it.alias_rms }
    fn field_snapped_regions(it: &mut metrics::Alias) -> &mut Vec<metrics::Patch> { &mut it.snapped_regions }
    fn field_worst_regions(it: &mut metrics::Alias) -> &mut Vec<metrics::Hotspot> { &mut it.worst_regions }
    fn field_filtered(it: &mut metrics::Alias) -> &mut metrics::Plane { &mut it.filtered }
    fn field_crawl(it: &mut metrics::Alias) -> &mut metrics::Plane { &mut it.crawl }
    fn field_snapped(it: &mut metrics::Alias) -> &mut metrics::Plane { &mut it.snapped }
    fn grade(phases: &metrics::Phases, standard: &metrics::Standard) -> Result<metrics::Alias, metrics::Error> { metrics::Alias::grade(phases, standard) }
    fn traits(it: metrics::Alias) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_difference {
    use super::*;
    fn field_mad(it: &mut metrics::Difference) -> &mut f64 { &mut it.mad }
    fn field_rmse(it: &mut metrics::Difference) -> &mut f64 { &mut it.rmse }
    fn field_rel_mse(it: &mut metrics::Difference) -> &mut f64 { &mut it.rel_mse }
    fn field_psnr(it: &mut metrics::Difference) -> &mut f64 { &mut it.psnr }
    fn field_non_finite(it: &mut metrics::Difference) -> &mut [usize; 2] { &mut it.non_finite }
    fn between(reference: &metrics::Frame, test: &metrics::Frame) -> Result<metrics::Difference, metrics::Error> { metrics::Difference::between(reference, test) }
    fn mad(first: &metrics::Frame, second: &metrics::Frame) -> Result<f64, metrics::Error> { metrics::Difference::mad(first, second) }
    fn mad_map(first: &metrics::Frame, second: &metrics::Frame) -> Result<metrics::Plane, metrics::Error> { metrics::Difference::mad_map(first, second) }
    fn traits(it: metrics::Difference) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_error {
    use super::*;
    fn make_ragged(a0: usize, a1: usize) -> metrics::Error { metrics::Error::Ragged(a0, a1) }
    fn make_sizes(a0: [usize; 2], a1: [usize; 2]) -> metrics::Error { metrics::Error::Sizes(a0, a1) }
    fn make_phase_count(a0: usize) -> metrics::Error { metrics::Error::PhaseCount(a0) }
    fn make_phase_grids(a0: usize, a1: usize) -> metrics::Error { metrics::Error::PhaseGrids(a0, a1) }
    fn make_too_small(a0: [usize; 2]) -> metrics::Error { metrics::Error::TooSmall(a0) }
    fn make_bad_pixel(phase: usize, pixel: [usize; 2], value: f32) -> metrics::Error { metrics::Error::BadPixel { phase, pixel, value } }
    fn make_empty_region(a0: [usize; 2]) -> metrics::Error { metrics::Error::EmptyRegion(a0) }
    fn variants(it: metrics::Error) { match it {
        metrics::Error::Ragged(a0, a1) => { let _: usize = a0; let _: usize = a1; }
        metrics::Error::Sizes(a0, a1) => { let _: [usize; 2] = a0; let _: [usize; 2] = a1; }
        metrics::Error::PhaseCount(a0) => { let _: usize = a0; }
        metrics::Error::PhaseGrids(a0, a1) => { let _: usize = a0; let _: usize = a1; }
        metrics::Error::TooSmall(a0) => { let _: [usize; 2] = a0; }
        metrics::Error::BadPixel { phase, pixel, value } => { let _: usize = phase; let _: [usize; 2] = pixel; let _: f32 = value; }
        metrics::Error::StillBaseline => {}
        metrics::Error::EmptyRegion(a0) => { let _: [usize; 2] = a0; }
        _ => {}
    } }
    fn traits(it: metrics::Error) -> impl Clone + Debug + Display + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error { it }
}

mod metrics_exposure {
    use super::*;
    fn field_dead_black(it: &mut metrics::Exposure) -> &mut f64 { &mut it.dead_black }
    fn field_clipped(it: &mut metrics::Exposure) -> &mut f64 { &mut it.clipped }
    fn field_non_finite(it: &mut metrics::Exposure) -> &mut f64 { &mut it.non_finite }
    fn field_largest_blob(it: &mut metrics::Exposure) -> &mut f64 { &mut it.largest_blob }
    fn field_blob_count(it: &mut metrics::Exposure) -> &mut usize { &mut it.blob_count }
    fn field_blobs(it: &mut metrics::Exposure) -> &mut Vec<metrics::Patch> { &mut it.blobs }
    const _: u8 = metrics::Exposure::THRESHOLD;
    fn of(frame: &metrics::Frame, threshold: u8) -> metrics::Exposure { metrics::Exposure::of(frame, threshold) }
    fn traits(it: metrics::Exposure) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_flip {
    use super::*;
    fn field_mean(it: &mut metrics::Flip) -> &mut f64 { &mut it.mean }
    fn field_map(it: &mut metrics::Flip) -> &mut metrics::Plane { &mut it.map }
    const _: f64 = metrics::Flip::PIXELS_PER_DEGREE;
    fn ldr(reference: &metrics::Frame, test: &metrics::Frame, pixels_per_degree: f64) -> Result<metrics::Flip, metrics::Error> { metrics::Flip::ldr(reference, test, pixels_per_degree) }
    fn hdr(reference: &metrics::Frame, test: &metrics::Frame, pixels_per_degree: f64) -> Result<metrics::Flip, metrics::Error> { metrics::Flip::hdr(reference, test, pixels_per_degree) }
    fn traits(it: metrics::Flip) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_frame {
    use super::*;
    fn from_bytes(width: usize, pixels: Vec<[u8; 3]>) -> Result<metrics::Frame, metrics::Error> { metrics::Frame::from_bytes(width, pixels) }
    fn from_words(width: usize, pixels: Vec<[u16; 3]>) -> Result<metrics::Frame, metrics::Error> { metrics::Frame::from_words(width, pixels) }
    fn from_floats(width: usize, pixels: Vec<[f32; 3]>) -> Result<metrics::Frame, metrics::Error> { metrics::Frame::from_floats(width, pixels) }
    fn size(it: &metrics::Frame) -> [usize; 2] { metrics::Frame::size(it) }
    fn is_float(it: &metrics::Frame) -> bool { metrics::Frame::is_float(it) }
    fn cropped(it: metrics::Frame, rect: metrics::Rect) -> Result<metrics::Frame, metrics::Error> { metrics::Frame::cropped(it, rect) }
    fn luma(it: &metrics::Frame) -> metrics::Plane { metrics::Frame::luma(it) }
    fn luminance(it: &metrics::Frame) -> metrics::Plane { metrics::Frame::luminance(it) }
    fn into_bytes(it: metrics::Frame) -> metrics::Frame { metrics::Frame::into_bytes(it) }
    fn traits(it: metrics::Frame) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_hotspot {
    use super::*;
    fn field_bounds(it: &mut metrics::Hotspot) -> &mut metrics::Rect { &mut it.bounds }
    fn field_score(it: &mut metrics::Hotspot) -> &mut f64 { &mut it.score }
    fn field_share(it: &mut metrics::Hotspot) -> &mut f64 { &mut it.share }
    fn traits(it: metrics::Hotspot) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_motion {
    use super::*;
    fn field_mean(it: &mut metrics::Motion) -> &mut f64 { &mut it.mean }
    fn field_climax(it: &mut metrics::Motion) -> &mut f64 { &mut it.climax }
    fn field_peaks(it: &mut metrics::Motion) -> &mut Vec<metrics::Peak> { &mut it.peaks }
    fn field_frozen(it: &mut metrics::Motion) -> &mut Vec<usize> { &mut it.frozen }
    fn field_slope(it: &mut metrics::Motion) -> &mut f64 { &mut it.slope }
    fn field_trend(it: &mut metrics::Motion) -> &mut metrics::Trend { &mut it.trend }
    fn of(curve: &[f64]) -> Option<metrics::Motion> { metrics::Motion::of(curve) }
    fn traits(it: metrics::Motion) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_patch {
    use super::*;
    fn field_bounds(it: &mut metrics::Patch) -> &mut metrics::Rect { &mut it.bounds }
    fn field_pixels(it: &mut metrics::Patch) -> &mut usize { &mut it.pixels }
    fn field_first(it: &mut metrics::Patch) -> &mut [usize; 2] { &mut it.first }
    fn fill(it: &metrics::Patch) -> f64 { metrics::Patch::fill(it) }
    fn traits(it: metrics::Patch) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_peak {
    use super::*;
    fn field_step(it: &mut metrics::Peak) -> &mut usize { &mut it.step }
    fn field_value(it: &mut metrics::Peak) -> &mut f64 { &mut it.value }
    fn field_pop(it: &mut metrics::Peak) -> &mut bool { &mut it.pop }
    fn traits(it: metrics::Peak) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_phases {
    use super::*;
    fn offsets(n: usize) -> impl Iterator<Item = [f64; 2]> { metrics::Phases::offsets(n) }
    fn new(frames: Vec<metrics::Plane>) -> Result<metrics::Phases, metrics::Error> { metrics::Phases::new(frames) }
    fn paired(it: metrics::Phases, other: metrics::Phases) -> Result<metrics::Phases, metrics::Error> { metrics::Phases::paired(it, other) }
    fn n(it: &metrics::Phases) -> usize { metrics::Phases::n(it) }
    fn size(it: &metrics::Phases) -> [usize; 2] { metrics::Phases::size(it) }
    fn frames<'s>(it: &'s metrics::Phases) -> &'s [metrics::Plane] { metrics::Phases::frames(it) }
    fn supersample(it: &metrics::Phases) -> metrics::Plane { metrics::Phases::supersample(it) }
    fn traits(it: metrics::Phases) -> impl Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_plane {
    use super::*;
    fn new(width: usize, values: Vec<f32>) -> Result<metrics::Plane, metrics::Error> { metrics::Plane::new(width, values) }
    fn size(it: &metrics::Plane) -> [usize; 2] { metrics::Plane::size(it) }
    fn values<'s>(it: &'s metrics::Plane) -> &'s [f32] { metrics::Plane::values(it) }
    fn mean(it: &metrics::Plane) -> f64 { metrics::Plane::mean(it) }
    fn traits(it: metrics::Plane) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_rect {
    use super::*;
    fn field_x0(it: &mut metrics::Rect) -> &mut usize { &mut it.x0 }
    fn field_y0(it: &mut metrics::Rect) -> &mut usize { &mut it.y0 }
    fn field_x1(it: &mut metrics::Rect) -> &mut usize { &mut it.x1 }
    fn field_y1(it: &mut metrics::Rect) -> &mut usize { &mut it.y1 }
    fn literal(x0: usize, y0: usize, x1: usize, y1: usize) -> metrics::Rect { metrics::Rect { x0, y0, x1, y1 } }
    fn from_fractions(fractions: [f64; 4], size: [usize; 2]) -> Result<metrics::Rect, metrics::Error> { metrics::Rect::from_fractions(fractions, size) }
    fn size(it: metrics::Rect) -> [usize; 2] { metrics::Rect::size(it) }
    fn area(it: metrics::Rect) -> usize { metrics::Rect::area(it) }
    fn traits(it: metrics::Rect) -> impl Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_reference_filter {
    use super::*;
    fn variants(it: metrics::ReferenceFilter) { match it {
        metrics::ReferenceFilter::Box => {}
        metrics::ReferenceFilter::Gaussian => {}
        metrics::ReferenceFilter::Lanczos => {}
        _ => {}
    } }
    fn traits(it: metrics::ReferenceFilter) -> impl Clone + Copy + Debug + Default + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_standard {
    use super::*;
    fn tolerance(it: metrics::Standard, tolerance: f64) -> metrics::Standard { metrics::Standard::tolerance(it, tolerance) }
    fn reference(it: metrics::Standard, phases: &metrics::Phases, filter: metrics::ReferenceFilter) -> metrics::Standard { metrics::Standard::reference(it, phases, filter) }
    fn unsnapped(it: metrics::Standard, phases: &metrics::Phases) -> metrics::Standard { metrics::Standard::unsnapped(it, phases) }
    fn baseline(it: metrics::Standard, phases: &metrics::Phases) -> metrics::Standard { metrics::Standard::baseline(it, phases) }
    fn traits(it: metrics::Standard) -> impl Clone + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_trend {
    use super::*;
    fn variants(it: metrics::Trend) { match it {
        metrics::Trend::Rising => {}
        metrics::Trend::Steady => {}
        metrics::Trend::Falling => {}
        _ => {}
    } }
    fn name(it: metrics::Trend) -> &'static str { metrics::Trend::name(it) }
    fn traits(it: metrics::Trend) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod metrics_verdict {
    use super::*;
    fn variants(it: metrics::Verdict) { match it {
        metrics::Verdict::Pass => {}
        metrics::Verdict::Aliased => {}
        metrics::Verdict::Snap => {}
        metrics::Verdict::Flat => {}
        metrics::Verdict::Noisy => {}
        _ => {}
    } }
    fn traits(it: metrics::Verdict) -> impl Clone + Copy + Debug + Display + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod look_alias_error {
    use super::*;
    fn make_render(a0: Error) -> look::AliasError { look::AliasError::Render(a0) }
    fn make_metrics(a0: metrics::Error) -> look::AliasError { look::AliasError::Metrics(a0) }
    fn variants(it: look::AliasError) { match it {
        look::AliasError::Render(a0) => { let _: Error = a0; }
        look::AliasError::Metrics(a0) => { let _: metrics::Error = a0; }
        _ => {}
    } }
    fn traits(it: look::AliasError) -> impl Debug + Display + From<Error> + From<metrics::Error> + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error { it }
}

mod look_alias_options {
    use super::*;
    fn field_n(it: &mut look::AliasOptions) -> &mut usize { &mut it.n }
    fn field_filter(it: &mut look::AliasOptions) -> &mut metrics::ReferenceFilter { &mut it.filter }
    fn field_tolerance(it: &mut look::AliasOptions) -> &mut f64 { &mut it.tolerance }
    fn traits(it: look::AliasOptions) -> impl Clone + Copy + Debug + Default + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
fn look_grade(stage: &look::Stage, settings: &Settings, options: look::AliasOptions, progress: impl FnMut(u64, u64)) -> Result<(metrics::Alias, metrics::Phases), look::AliasError> { look::grade(stage, settings, options, progress) }

mod look_antialiasing {
    use super::*;
    fn make_fins(width: f64, outline: Option<events::Rgb>) -> look::Antialiasing { look::Antialiasing::Fins { width, outline } }
    fn variants(it: look::Antialiasing) { match it {
        look::Antialiasing::Point => {}
        look::Antialiasing::Sampled => {}
        look::Antialiasing::Fins { width, outline } => { let _: f64 = width; let _: Option<events::Rgb> = outline; }
        _ => {}
    } }
    fn traits(it: look::Antialiasing) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod look_look {
    use super::*;
    fn field_shading(it: &mut look::Look) -> &mut look::Shading { &mut it.shading }
    fn field_antialiasing(it: &mut look::Look) -> &mut look::Antialiasing { &mut it.antialiasing }
    fn new(shading: look::Shading, antialiasing: look::Antialiasing) -> look::Look { look::Look::new(shading, antialiasing) }
    fn traits(it: look::Look) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod look_shading {
    use super::*;
    fn variants(it: look::Shading) { match it {
        look::Shading::Path => {}
        look::Shading::Preview => {}
        _ => {}
    } }
    fn traits(it: look::Shading) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod look_stage {
    use super::*;
    fn new(description: scene::Description, settings: &Settings, look: look::Look) -> Result<look::Stage, Error> { look::Stage::new(description, settings, look) }
    fn scene<'s>(it: &'s look::Stage) -> &'s Scene { look::Stage::scene(it) }
    fn look(it: &look::Stage) -> look::Look { look::Stage::look(it) }
    fn draw(it: &look::Stage, settings: &Settings) -> Result<Film, Error> { look::Stage::draw(it, settings) }
    fn traits(it: look::Stage) -> impl Send + Sync + Unpin { it }
}

mod scene_camera {
    use super::*;
    fn field_to_world(it: &mut scene::Camera) -> &mut glam::DAffine3 { &mut it.to_world }
    fn field_projection(it: &mut scene::Camera) -> &mut scene::Projection { &mut it.projection }
    fn field_fit(it: &mut scene::Camera) -> &mut scene::Fit { &mut it.fit }
    fn field_aperture(it: &mut scene::Camera) -> &mut f64 { &mut it.aperture }
    fn field_focus_distance(it: &mut scene::Camera) -> &mut f64 { &mut it.focus_distance }
    fn field_shift(it: &mut scene::Camera) -> &mut glam::DVec2 { &mut it.shift }
    fn field_near(it: &mut scene::Camera) -> &mut f64 { &mut it.near }
    fn field_far(it: &mut scene::Camera) -> &mut f64 { &mut it.far }
    fn field_medium(it: &mut scene::Camera) -> &mut Option<events::MediumId> { &mut it.medium }
    fn looking_at(position: glam::DVec3, target: glam::DVec3, up: glam::DVec3) -> Option<scene::Camera> { scene::Camera::looking_at(position, target, up) }
    fn check(it: &scene::Camera) -> Result<(), String> { scene::Camera::check(it) }
    fn traits(it: scene::Camera) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_coefficients {
    use super::*;
    fn field_extinction(it: &mut scene::Coefficients) -> &mut events::Rgb { &mut it.extinction }
    fn field_albedo(it: &mut scene::Coefficients) -> &mut events::Rgb { &mut it.albedo }
    fn new(extinction: events::Rgb, albedo: events::Rgb) -> scene::Coefficients { scene::Coefficients::new(extinction, albedo) }
    fn from_parts(absorption: events::Rgb, scattering: events::Rgb) -> scene::Coefficients { scene::Coefficients::from_parts(absorption, scattering) }
    fn traits(it: scene::Coefficients) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_description {
    use super::*;
    fn field_camera(it: &mut scene::Description) -> &mut scene::Camera { &mut it.camera }
    fn field_objects(it: &mut scene::Description) -> &mut Vec<scene::Object> { &mut it.objects }
    fn field_lights(it: &mut scene::Description) -> &mut Vec<(String, scene::Light)> { &mut it.lights }
    fn field_media(it: &mut scene::Description) -> &mut Vec<(String, scene::Medium)> { &mut it.media }
    fn add_medium(it: &mut scene::Description, name: impl Into<String>, medium: scene::Medium) -> events::MediumId { scene::Description::add_medium(it, name, medium) }
    fn traits(it: scene::Description) -> impl Clone + Debug + Default + Send + Sync + Unpin { it }
}

mod scene_emission {
    use super::*;
    fn field_radiance(it: &mut scene::Emission) -> &mut scene::Texture { &mut it.radiance }
    fn field_two_sided(it: &mut scene::Emission) -> &mut bool { &mut it.two_sided }
    fn new(radiance: impl Into<scene::Texture>) -> scene::Emission { scene::Emission::new(radiance) }
    fn traits(it: scene::Emission) -> impl Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_fit {
    use super::*;
    fn variants(it: scene::Fit) { match it {
        scene::Fit::Width => {}
        scene::Fit::Height => {}
        scene::Fit::Diagonal => {}
        scene::Fit::Shorter => {}
        scene::Fit::Longer => {}
        _ => {}
    } }
    fn traits(it: scene::Fit) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_image {
    use super::*;
    fn from_bytes(width: usize, values: Vec<u8>, has_alpha: bool, srgb: bool) -> Option<scene::Image> { scene::Image::from_bytes(width, values, has_alpha, srgb) }
    fn from_floats(width: usize, values: Vec<[f32; 4]>) -> Option<scene::Image> { scene::Image::from_floats(width, values) }
    fn width(it: &scene::Image) -> usize { scene::Image::width(it) }
    fn height(it: &scene::Image) -> usize { scene::Image::height(it) }
    fn texel(it: &scene::Image, x: usize, y: usize) -> glam::Vec4 { scene::Image::texel(it, x, y) }
    fn mean(it: &scene::Image) -> glam::DVec4 { scene::Image::mean(it) }
    fn traits(it: scene::Image) -> impl Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_interface {
    use super::*;
    fn field_inside(it: &mut scene::Interface) -> &mut Option<events::MediumId> { &mut it.inside }
    fn field_outside(it: &mut scene::Interface) -> &mut Option<events::MediumId> { &mut it.outside }
    fn literal(inside: Option<events::MediumId>, outside: Option<events::MediumId>) -> scene::Interface { scene::Interface { inside, outside } }
    fn traits(it: scene::Interface) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_light {
    use super::*;
    fn point(position: glam::DVec3, intensity: events::Rgb) -> scene::Light { scene::Light::point(position, intensity) }
    fn directional(direction: glam::DVec3, irradiance: events::Rgb) -> scene::Light { scene::Light::directional(direction, irradiance) }
    fn sky(radiance: events::Rgb) -> scene::Light { scene::Light::sky(radiance) }
    fn environment(image: Arc<scene::Image>, scale: events::Rgb, to_world: glam::DMat3) -> scene::Light { scene::Light::environment(image, scale, to_world) }
    fn transformed(it: &scene::Light, transform: glam::DAffine3) -> scene::Light { scene::Light::transformed(it, transform) }
    fn traits(it: scene::Light) -> impl Clone + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_material {
    use super::*;
    fn invisible() -> scene::Material { scene::Material::invisible() }
    fn diffuse(reflectance: impl Into<scene::Texture>) -> scene::Material { scene::Material::diffuse(reflectance) }
    fn mirror(reflectance: impl Into<scene::Texture>) -> scene::Material { scene::Material::mirror(reflectance) }
    fn glass(ior: f64) -> scene::Material { scene::Material::glass(ior) }
    fn custom(material: impl plugin::CustomMaterial) -> scene::Material { scene::Material::custom(material) }
    fn two_sided(it: scene::Material) -> scene::Material { scene::Material::two_sided(it) }
    fn backed_by(it: scene::Material, back: scene::Material) -> scene::Material { scene::Material::backed_by(it, back) }
    fn blend(it: scene::Material, other: scene::Material, share: impl Into<scene::Texture>) -> scene::Material { scene::Material::blend(it, other, share) }
    fn cut_out(it: scene::Material, opacity: impl Into<scene::Texture>) -> scene::Material { scene::Material::cut_out(it, opacity) }
    fn traits(it: scene::Material) -> impl Clone + Debug + Send + Sync + Unpin { it }
}

mod scene_medium {
    use super::*;
    fn homogeneous(coefficients: scene::Coefficients, g: f64) -> scene::Medium { scene::Medium::homogeneous(coefficients, g) }
    fn custom(medium: impl plugin::CustomMedium) -> scene::Medium { scene::Medium::custom(medium) }
    fn traits(it: scene::Medium) -> impl Clone + Debug + Send + Sync + Unpin { it }
}

mod scene_mesh {
    use super::*;
    fn field_positions(it: &mut scene::Mesh) -> &mut Vec<glam::DVec3> { &mut it.positions }
    fn field_triangles(it: &mut scene::Mesh) -> &mut Vec<[u32; 3]> { &mut it.triangles }
    fn field_normals(it: &mut scene::Mesh) -> &mut Vec<glam::Vec3> { &mut it.normals }
    fn field_uvs(it: &mut scene::Mesh) -> &mut Vec<glam::Vec2> { &mut it.uvs }
    fn field_second_uvs(it: &mut scene::Mesh) -> &mut Vec<glam::Vec2> { &mut it.second_uvs }
    fn field_colors(it: &mut scene::Mesh) -> &mut Vec<glam::Vec4> { &mut it.colors }
    fn field_tangents(it: &mut scene::Mesh) -> &mut Vec<glam::Vec4> { &mut it.tangents }
    fn new(positions: Vec<glam::DVec3>, triangles: Vec<[u32; 3]>) -> scene::Mesh { scene::Mesh::new(positions, triangles) }
    fn quad() -> scene::Mesh { scene::Mesh::quad() }
    fn cube() -> scene::Mesh { scene::Mesh::cube() }
    fn transform(it: &mut scene::Mesh, transform: glam::DAffine3) { scene::Mesh::transform(it, transform) }
    fn smooth_normals(it: &scene::Mesh) -> Vec<glam::Vec3> { scene::Mesh::smooth_normals(it) }
    fn check(it: &scene::Mesh) -> Result<(), String> { scene::Mesh::check(it) }
    fn traits(it: scene::Mesh) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
    fn traits1(it: scene::Shape) -> impl From<scene::Mesh> { it }
}

mod scene_object {
    use super::*;
    fn field_name(it: &mut scene::Object) -> &mut String { &mut it.name }
    fn field_shape(it: &mut scene::Object) -> &mut scene::Shape { &mut it.shape }
    fn field_transform(it: &mut scene::Object) -> &mut glam::DAffine3 { &mut it.transform }
    fn field_flipped(it: &mut scene::Object) -> &mut bool { &mut it.flipped }
    fn field_material(it: &mut scene::Object) -> &mut scene::Material { &mut it.material }
    fn field_emission(it: &mut scene::Object) -> &mut Option<scene::Emission> { &mut it.emission }
    fn field_interface(it: &mut scene::Object) -> &mut Option<scene::Interface> { &mut it.interface }
    fn new(name: impl Into<String>, shape: impl Into<scene::Shape>, material: scene::Material) -> scene::Object { scene::Object::new(name, shape, material) }
    fn sphere(name: impl Into<String>, center: glam::DVec3, radius: f64, material: scene::Material) -> scene::Object { scene::Object::sphere(name, center, radius, material) }
    fn traits(it: scene::Object) -> impl Clone + Debug + Send + Sync + Unpin { it }
}

mod scene_projection {
    use super::*;
    fn make_perspective(a0: f64) -> scene::Projection { scene::Projection::Perspective(a0) }
    fn make_orthographic(a0: f64) -> scene::Projection { scene::Projection::Orthographic(a0) }
    fn variants(it: scene::Projection) { match it {
        scene::Projection::Perspective(a0) => { let _: f64 = a0; }
        scene::Projection::Orthographic(a0) => { let _: f64 = a0; }
        _ => {}
    } }
    fn traits(it: scene::Projection) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_shape {
    use super::*;
    fn make_mesh(a0: Arc<scene::Mesh>) -> scene::Shape { scene::Shape::Mesh(a0) }
    fn variants(it: scene::Shape) { match it {
        scene::Shape::Sphere => {}
        scene::Shape::Disk => {}
        scene::Shape::Mesh(a0) => { let _: Arc<scene::Mesh> = a0; }
        _ => {}
    } }
    fn traits(it: scene::Shape) -> impl Clone + Debug + From<scene::Mesh> + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_texture {
    use super::*;
    fn constant(it: &scene::Texture) -> Option<events::Rgb> { scene::Texture::constant(it) }
    fn times(it: scene::Texture, other: impl Into<scene::Texture>) -> scene::Texture { scene::Texture::times(it, other) }
    fn traits(it: scene::Texture) -> impl Clone + Debug + From<f64> + From<glam::DVec3> + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod plugin_custom_material {
    use super::*;
    #[derive(Debug)] struct Required;
    impl plugin::CustomMaterial for Required {
        fn evaluate(&self, _: &plugin::MaterialPoint, _: glam::DVec3) -> plugin::Lobes { unreachable!() }
        fn sample(&self, _: &plugin::MaterialPoint, _: glam::DVec3) -> Option<plugin::Sampled> { unreachable!() }
    }
    #[derive(Debug)] struct Provided;
    impl plugin::CustomMaterial for Provided {
        fn evaluate(&self, _: &plugin::MaterialPoint, _: glam::DVec3) -> plugin::Lobes { unreachable!() }
        fn sample(&self, _: &plugin::MaterialPoint, _: glam::DVec3) -> Option<plugin::Sampled> { unreachable!() }
        fn transmits(&self) -> bool { unreachable!() }
        fn albedo(&self, _: &plugin::MaterialPoint) -> events::Rgb { unreachable!() }
    }
    fn supertraits(it: impl plugin::CustomMaterial) -> impl Debug + Send + Sync + 'static { it }
    fn as_object(_: &dyn plugin::CustomMaterial) {}
}

mod plugin_custom_medium {
    use super::*;
    #[derive(Debug)] struct Required;
    impl plugin::CustomMedium for Required {
        fn at(&self, _: glam::DVec3) -> scene::Coefficients { unreachable!() }
        fn max_extinction(&self) -> f64 { unreachable!() }
    }
    #[derive(Debug)] struct Provided;
    impl plugin::CustomMedium for Provided {
        fn at(&self, _: glam::DVec3) -> scene::Coefficients { unreachable!() }
        fn max_extinction(&self) -> f64 { unreachable!() }
        fn phase(&self, _: f64) -> f64 { unreachable!() }
        fn sample_phase(&self, _: f64) -> f64 { unreachable!() }
    }
    fn supertraits(it: impl plugin::CustomMedium) -> impl Debug + Send + Sync + 'static { it }
    fn as_object(_: &dyn plugin::CustomMedium) {}
}

mod plugin_lobes {
    use super::*;
    fn field_diffuse(it: &mut plugin::Lobes) -> &mut plugin::Response { &mut it.diffuse }
    fn field_glossy(it: &mut plugin::Lobes) -> &mut plugin::Response { &mut it.glossy }
    fn diffuse(diffuse: plugin::Response) -> plugin::Lobes { plugin::Lobes::diffuse(diffuse) }
    fn glossy(glossy: plugin::Response) -> plugin::Lobes { plugin::Lobes::glossy(glossy) }
    fn of(it: &plugin::Lobes, lobe: events::Lobe) -> plugin::Response { plugin::Lobes::of(it, lobe) }
    fn traits(it: plugin::Lobes) -> impl Clone + Copy + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod plugin_material_point {
    use super::*;
    fn field_to_viewer(it: &mut plugin::MaterialPoint) -> &mut glam::DVec3 { &mut it.to_viewer }
    fn field_front(it: &mut plugin::MaterialPoint) -> &mut bool { &mut it.front }
    fn field_position(it: &mut plugin::MaterialPoint) -> &mut glam::DVec3 { &mut it.position }
    fn field_uv(it: &mut plugin::MaterialPoint) -> &mut glam::DVec2 { &mut it.uv }
    fn traits(it: plugin::MaterialPoint) -> impl Clone + Copy + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod plugin_response {
    use super::*;
    fn field_value(it: &mut plugin::Response) -> &mut events::Rgb { &mut it.value }
    fn field_pdf(it: &mut plugin::Response) -> &mut f64 { &mut it.pdf }
    fn new(value: events::Rgb, pdf: f64) -> plugin::Response { plugin::Response::new(value, pdf) }
    fn traits(it: plugin::Response) -> impl Clone + Copy + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::ops::AddAssign { it }
}

mod plugin_sampled {
    use super::*;
    fn field_direction(it: &mut plugin::Sampled) -> &mut glam::DVec3 { &mut it.direction }
    fn field_lobe(it: &mut plugin::Sampled) -> &mut events::Lobe { &mut it.lobe }
    fn field_weight(it: &mut plugin::Sampled) -> &mut events::Rgb { &mut it.weight }
    fn field_pdf(it: &mut plugin::Sampled) -> &mut f64 { &mut it.pdf }
    fn field_eta(it: &mut plugin::Sampled) -> &mut f64 { &mut it.eta }
    fn new(lobe: events::Lobe, direction: glam::DVec3, response: plugin::Response) -> Option<plugin::Sampled> { plugin::Sampled::new(lobe, direction, response) }
    fn specular(direction: glam::DVec3, weight: events::Rgb) -> plugin::Sampled { plugin::Sampled::specular(direction, weight) }
    fn refracting(it: plugin::Sampled, eta: f64) -> plugin::Sampled { plugin::Sampled::refracting(it, eta) }
    fn traits(it: plugin::Sampled) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
fn plugin_cosine_hemisphere(random: glam::DVec2) -> glam::DVec3 { plugin::cosine_hemisphere(random) }
fn plugin_validate_furnace(material: &scene::Material, cos: f64) -> events::Rgb { plugin::validate::furnace(material, cos) }
fn plugin_validate_material(material: &scene::Material) -> Result<(), plugin::validate::Failure> { plugin::validate::material(material) }
fn plugin_validate_reciprocity(material: &scene::Material) -> Result<(), plugin::validate::Failure> { plugin::validate::reciprocity(material) }
fn plugin_validate_sampling(material: &scene::Material) -> Result<(), plugin::validate::Failure> { plugin::validate::sampling(material) }
fn plugin_validate_medium(medium: &scene::Medium, from: glam::DVec3, to: glam::DVec3) -> Result<(), plugin::validate::Failure> { plugin::validate::medium(medium, from, to) }

mod plugin_validate_failure {
    use super::*;
    fn traits(it: plugin::validate::Failure) -> impl Clone + Debug + Display + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error { it }
}

mod built_in {
    use super::*;
    fn field_name(it: &mut BuiltIn) -> &mut &'static str { &mut it.name }
    fn field_source(it: &mut BuiltIn) -> &mut &'static str { &mut it.source }
    fn summary(it: &BuiltIn) -> &'static str { BuiltIn::summary(it) }
    fn traits(it: BuiltIn) -> impl Clone + Copy + Debug + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
fn call_built_in_scenes() -> &'static [BuiltIn] { built_in_scenes() }
fn call_load(scene: impl AsRef<std::path::Path>, definitions: &[import::Definition]) -> Result<import::Imported, import::Error> { load(scene, definitions) }
const _: fn(Pixel) -> events::Pixel = |it| it;
const _: fn(Rgb) -> events::Rgb = |it| it;

mod diagnosis {
    use super::*;
    fn new<'a>(scene: &'a Scene, settings: &'a Settings, plan: &observe::Plan) -> Result<Diagnosis<'a>, Error> { Diagnosis::new(scene, settings, plan) }
    fn configure<'a>(it: Diagnosis<'a>, change: impl FnOnce(observe::Check) -> observe::Check) -> Diagnosis<'a> { Diagnosis::configure(it, change) }
    fn observer<'a, 's>(it: &'s mut Diagnosis<'a>) -> &'s mut impl events::Observer { Diagnosis::observer(it) }
    fn run<'a>(it: Diagnosis<'a>) -> Result<observe::Summary, Error> { Diagnosis::run(it) }
    fn finish<'a>(it: Diagnosis<'a>) -> Result<observe::Summary, Error> { Diagnosis::finish(it) }
    fn traits<'a>(it: Diagnosis<'a>) -> impl Send + Sync + Unpin { it }
}

mod error_api {
    use super::*;
    fn make_invalid(a0: String) -> Error { Error::Invalid(a0) }
    fn variants(it: Error) { match it {
        Error::Invalid(a0) => { let _: String = a0; }
        Error::Panicked { sample, message, .. } => { let _: Option<(events::Pixel, u32)> = sample; let _: String = message; }
        _ => {}
    } }
    fn traits(it: Error) -> impl Clone + Debug + Display + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe + std::error::Error { it }
}

mod fault {
    use super::*;
    fn variants(it: Fault) { match it {
        Fault::F32Distance => {}
        Fault::NoRayOffset => {}
        Fault::FixedEpsilon => {}
        Fault::MediumToggle => {}
        Fault::NanCosine => {}
        Fault::RouletteUnweighted => {}
        Fault::HalfPdf => {}
        Fault::MisDoubleCount => {}
        Fault::SharedSeed => {}
        Fault::LeakyTriangles => {}
        Fault::Snap => {}
        _ => {}
    } }
    const _: &[Fault] = Fault::ALL;
    fn name(it: Fault) -> &'static str { Fault::name(it) }
    fn description(it: Fault) -> &'static str { Fault::description(it) }
    fn traits(it: Fault) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod film {
    use super::*;
    fn region(it: &Film) -> Region { Film::region(it) }
    fn pixel(it: &Film, pixel: events::Pixel) -> Option<events::Rgb> { Film::pixel(it, pixel) }
    fn pixels(it: &Film) -> impl ExactSizeIterator<Item = events::Rgb> { Film::pixels(it) }
    fn spp(it: &Film) -> u32 { Film::spp(it) }
    fn samples(it: &Film) -> u64 { Film::samples(it) }
    fn rays(it: &Film) -> u64 { Film::rays(it) }
    fn was_stopped(it: &Film) -> bool { Film::was_stopped(it) }
    fn traits(it: Film) -> impl Clone + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod filter {
    use super::*;
    fn make_box(a0: f64) -> Filter { Filter::Box(a0) }
    fn make_tent(a0: f64) -> Filter { Filter::Tent(a0) }
    fn make_gaussian(sigma: f64, radius: f64) -> Filter { Filter::Gaussian { sigma, radius } }
    fn variants(it: Filter) { match it {
        Filter::Point => {}
        Filter::Box(a0) => { let _: f64 = a0; }
        Filter::Tent(a0) => { let _: f64 = a0; }
        Filter::Gaussian { sigma, radius } => { let _: f64 = sigma; let _: f64 = radius; }
        _ => {}
    } }
    const _: Filter = Filter::BOX;
    const _: Filter = Filter::TENT;
    const _: Filter = Filter::GAUSSIAN;
    fn traits(it: Filter) -> impl Clone + Copy + Debug + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod progress {
    use super::*;
    fn field_done(it: &mut Progress) -> &mut u64 { &mut it.done }
    fn field_total(it: &mut Progress) -> &mut u64 { &mut it.total }
    fn traits(it: Progress) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod region {
    use super::*;
    fn field_x0(it: &mut Region) -> &mut u32 { &mut it.x0 }
    fn field_y0(it: &mut Region) -> &mut u32 { &mut it.y0 }
    fn field_x1(it: &mut Region) -> &mut u32 { &mut it.x1 }
    fn field_y1(it: &mut Region) -> &mut u32 { &mut it.y1 }
    fn literal(x0: u32, y0: u32, x1: u32, y1: u32) -> Region { Region { x0, y0, x1, y1 } }
    fn new(x0: u32, y0: u32, x1: u32, y1: u32) -> Region { Region::new(x0, y0, x1, y1) }
    fn of(pixel: events::Pixel) -> Region { Region::of(pixel) }
    fn width(it: &Region) -> u32 { Region::width(it) }
    fn height(it: &Region) -> u32 { Region::height(it) }
    fn area(it: &Region) -> u64 { Region::area(it) }
    fn index_of(it: &Region, pixel: events::Pixel) -> Option<usize> { Region::index_of(it, pixel) }
    fn traits(it: Region) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod render {
    use super::*;
    fn new<'a>(scene: &'a Scene, settings: &'a Settings) -> Render<'a> { Render::new(scene, settings) }
    fn samples<'a>(it: Render<'a>, samples: std::ops::Range<u32>) -> Render<'a> { Render::samples(it, samples) }
    fn resume<'a>(it: Render<'a>, film: Film) -> Render<'a> { Render::resume(it, film) }
    fn observe<'a>(it: Render<'a>, observer: &'a mut impl events::Observer) -> Render<'a> { Render::observe(it, observer) }
    fn on_progress<'a>(it: Render<'a>, callback: impl FnMut(Progress) + Send + 'a) -> Render<'a> { Render::on_progress(it, callback) }
    fn run<'a>(it: Render<'a>) -> Result<Film, Error> { Render::run(it) }
    fn traits<'a>(it: Render<'a>) -> impl Send + Unpin { it }
}

mod sampler_kind {
    use super::*;
    fn variants(it: SamplerKind) { match it {
        SamplerKind::Sobol => {}
        SamplerKind::Independent => {}
        _ => {}
    } }
    fn traits(it: SamplerKind) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod scene_api {
    use super::*;
    fn new(description: scene::Description) -> Result<Scene, Error> { Scene::new(description) }
    fn header(it: &Scene, settings: &Settings) -> events::Header { Scene::header(it, settings) }
    fn traits(it: Scene) -> impl Debug + Send + Sync + Unpin { it }
}

mod settings {
    use super::*;
    fn field_width(it: &mut Settings) -> &mut u32 { &mut it.width }
    fn field_height(it: &mut Settings) -> &mut u32 { &mut it.height }
    fn field_spp(it: &mut Settings) -> &mut u32 { &mut it.spp }
    fn field_seed(it: &mut Settings) -> &mut u64 { &mut it.seed }
    fn field_max_depth(it: &mut Settings) -> &mut Option<u32> { &mut it.max_depth }
    fn field_filter(it: &mut Settings) -> &mut Filter { &mut it.filter }
    fn field_offset(it: &mut Settings) -> &mut glam::DVec2 { &mut it.offset }
    fn field_sampler(it: &mut Settings) -> &mut SamplerKind { &mut it.sampler }
    fn field_strategy(it: &mut Settings) -> &mut Strategy { &mut it.strategy }
    fn field_roulette(it: &mut Settings) -> &mut bool { &mut it.roulette }
    fn field_guiding(it: &mut Settings) -> &mut bool { &mut it.guiding }
    fn field_crop(it: &mut Settings) -> &mut Option<Region> { &mut it.crop }
    fn field_fault(it: &mut Settings) -> &mut Option<Fault> { &mut it.fault }
    fn field_simd(it: &mut Settings) -> &mut SimdLevel { &mut it.simd }
    fn region(it: &Settings) -> Region { Settings::region(it) }
    fn check(it: &Settings) -> Result<(), Error> { Settings::check(it) }
    fn traits(it: Settings) -> impl Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod simd_level {
    use super::*;
    fn variants(it: SimdLevel) { match it {
        SimdLevel::Best => {}
        SimdLevel::Baseline => {}
        SimdLevel::Scalar => {}
        _ => {}
    } }
    fn traits(it: SimdLevel) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}

mod strategy {
    use super::*;
    fn variants(it: Strategy) { match it {
        Strategy::Mis => {}
        Strategy::Bsdf => {}
        Strategy::Light => {}
        _ => {}
    } }
    fn traits(it: Strategy) -> impl Clone + Copy + Debug + Eq + PartialEq + RefUnwindSafe + Send + Sync + Unpin + UnwindSafe { it }
}
const _: fn(events::DVec2) -> glam::DVec2 = |it| it;
const _: fn(events::DVec3) -> glam::DVec3 = |it| it;
