//! Runs the statements through pbrt's graphics state, and collects what they declare.

use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::FxHashMap;

use super::document::{
    Appearance, Content, Document, Entity, Group, MaterialChoice, NameUse, NamedEntity, Namespace,
    Shape,
};
use super::parser::Statement;
use super::placement;
use crate::color_space::ColorSpace;
use crate::diagnostic::{Location, Result, did_you_mean};
use crate::importer::Importer;
use crate::node::{Node, Param, Value};

#[derive(Clone, Default)]
struct State {
    transform: DAffine3,
    /// Whether transforms apply only to the end of a motion.
    is_at_end_time: bool,
    color_space: ColorSpace,
    appearance: Appearance,
    /// The parameters that `Attribute` gives to all things of one role.
    defaults: Vec<(&'static str, Rc<Param>)>,
    block: Option<usize>,
    /// The object whose definition is open.
    object: Option<String>,
}

struct Collector<'a> {
    importer: &'a mut Importer,
    document: Document,
    state: State,
    /// The open blocks: what began each, where, and the state before it.
    blocks: Vec<(&'static str, Location, State)>,
    coordinate_systems: FxHashMap<String, DAffine3>,
    order: usize,
}

pub(super) fn collect(importer: &mut Importer, statements: Vec<Statement>) -> Result<Document> {
    check_world(&statements)?;
    let document = Document { is_v3: is_v3(&statements), ..Document::default() };
    let (state, blocks, coordinate_systems, order) = Default::default();
    let mut collector = Collector { importer, document, state, blocks, coordinate_systems, order };
    for statement in statements {
        collector.run(statement)?;
        collector.order += 1;
    }
    if let Some((directive, at, _)) = collector.blocks.last() {
        collector.importer.repaired(at, format!("this {directive} is never ended"));
    }
    Ok(collector.document)
}

/// Files do not state their version, but version 4 renamed the film and dropped `WorldEnd`.
fn is_v3(statements: &[Statement]) -> bool {
    let find = |directive| statements.iter().find(|it| it.directive == directive);
    find("Film").map_or(find("WorldEnd").is_some(), |film| film.names[0] == "image")
}

/// A file of shapes alone needs no `WorldBegin`.
fn check_world(statements: &[Statement]) -> Result<()> {
    let Some(start) = statements.iter().position(|it| it.directive == "WorldBegin") else {
        let camera = statements.iter().find(|it| it.directive == "Camera");
        return camera.map_or(Ok(()), |it| Err(it.at.error("no WorldBegin follows the camera")));
    };
    let misplaced = statements.iter().enumerate().find(|(index, it)| match it.directive {
        "Shape" | "LightSource" | "ObjectInstance" => *index < start,
        "Camera" | "WorldBegin" => *index > start,
        _ => false,
    });
    misplaced.map_or(Ok(()), |(index, Statement { directive, at, .. })| {
        let side = if index < start { "before" } else { "after" };
        Err(at.error(format!("{directive} cannot come {side} WorldBegin")))
    })
}

impl Collector<'_> {
    fn run(&mut self, statement: Statement) -> Result<()> {
        let (directive, at, order) = (statement.directive, statement.at.clone(), self.order);
        let name = statement.names.first().cloned().unwrap_or_default();
        let mention = |name: &str| NameUse { name: name.into(), at: at.clone(), order };
        let word = Param::new(directive, Value::Text(name.clone()), at.clone());
        match directive {
            "Identity" | "Translate" | "Scale" | "Rotate" | "LookAt" | "Transform"
            | "ConcatTransform" => {
                self.place(placement::apply(self.state.transform, &statement)?, &at)
            }
            "CoordinateSystem" => _ = self.coordinate_systems.insert(name, self.state.transform),
            "CoordSysTransform" => match self.coordinate_systems.get(&name) {
                Some(transform) => self.place(*transform, &at),
                None => {
                    let known = self.importer.may_suggest().then(|| self.coordinate_systems.keys());
                    let help = did_you_mean(&name, known.into_iter().flatten().map(|it| &**it));
                    let message =
                        format!("there is no coordinate system {name:?}, so it is skipped{help}");
                    self.importer.repaired(&at, message);
                }
            },
            "ActiveTransform" => {
                self.state.is_at_end_time =
                    word.choice(&[("All", false), ("StartTime", false), ("EndTime", true)])?;
            }
            "WorldBegin" => {
                (self.state.transform, self.state.is_at_end_time) = (DAffine3::IDENTITY, false);
                self.coordinate_systems.insert("world".into(), DAffine3::IDENTITY);
            }
            // Version 3 makes its camera only now.
            "WorldEnd" if self.document.is_v3 => {
                self.document.camera_medium = self.appearance().outside;
            }
            "WorldEnd" | "TransformTimes" | "Accelerator" => {}
            "AttributeBegin" | "TransformBegin" => self.begin(directive, at),
            "AttributeEnd" | "TransformEnd" | "ObjectEnd" => self.end(directive, &at),
            "ObjectBegin" | "ObjectInstance" if self.state.object.is_some() => {
                return Err(
                    at.error(format!("{directive} cannot be inside an object's definition"))
                );
            }
            "ObjectBegin" => {
                let groups = self.document.objects.entry(name.clone()).or_default();
                if !groups.is_empty() && !self.document.is_v3 {
                    return Err(at.error(format!("the object {name:?} is already defined")));
                }
                groups.push(Group { shapes: Vec::new(), order });
                self.begin(directive, at);
                self.state.object = Some(name);
            }
            "ObjectInstance" => {
                self.document
                    .contents
                    .push(Content::Instance(mention(&name), self.state.transform));
            }
            "ColorSpace" => self.state.color_space = word.choice(ColorSpace::NAMES)?,
            "ReverseOrientation" => self.state.appearance.reversed ^= true,
            "NamedMaterial" => {
                let (name, namespace) = (mention(&name), Namespace::Material);
                if self.document.is_v3 && self.document.look_up(namespace, &name).is_none() {
                    self.document.undefined(
                        self.importer,
                        Some(namespace),
                        &name,
                        "the material stays as it was",
                    )?;
                } else {
                    self.state.appearance.material = MaterialChoice::Named(name);
                }
            }
            "MediumInterface" => {
                let side = |name: &str| (!name.is_empty()).then(|| mention(name));
                self.state.appearance.inside = side(&statement.names[0]);
                self.state.appearance.outside = side(&statement.names[1]);
            }
            "Attribute" => {
                let roles = ["shape", "light", "material", "medium", "texture"].map(|r| (r, r));
                let role = word.choice(&roles)?;
                for param in statement.params.into_iter().map(Rc::new) {
                    self.state
                        .defaults
                        .retain(|(other, it)| (*other, &it.name) != (role, &param.name));
                    self.state.defaults.push((role, Rc::clone(&param)));
                    self.document.shared_params.push(param);
                }
            }
            "Option" => super::options::option(self.importer, statement.params, at)?,
            _ => self.declare(statement)?,
        }
        Ok(())
    }

    fn place(&mut self, transform: DAffine3, at: &Location) {
        if self.state.is_at_end_time {
            self.importer.unsupported(at, "motion is ignored: things stay where they start");
        } else {
            self.state.transform = transform;
        }
    }

    fn begin(&mut self, directive: &'static str, at: Location) {
        self.blocks.push((directive, at, self.state.clone()));
        if directive != "TransformBegin" || !self.document.is_v3 {
            self.state.block = Some(self.document.block_ends.len());
            self.document.block_ends.push(usize::MAX);
        }
    }

    fn end(&mut self, directive: &str, at: &Location) {
        let sort = directive.trim_end_matches("End");
        let Some(index) = self.blocks.iter().rposition(|(begin, ..)| begin.starts_with(sort))
        else {
            return self
                .importer
                .repaired(at, format!("{directive} has no {sort}Begin; it is skipped"));
        };
        let (.., before) = self.blocks.remove(index);
        // Version 4 takes a transform block for an attribute block.
        if sort == "Transform" && self.document.is_v3 {
            (self.state.transform, self.state.is_at_end_time) =
                (before.transform, before.is_at_end_time);
            return;
        }
        if let Some(block) = self.state.block {
            self.document.block_ends[block] = self.order;
        }
        self.state = before;
    }

    fn declare(&mut self, statement: Statement) -> Result<()> {
        let Statement { directive, at, mut names, params, .. } = statement;
        let kind = names.pop().unwrap_or_default();
        let entity = |role| self.entity(role, &kind, at.clone(), params);
        match directive {
            "Shape" => {
                let shape = Shape { entity: entity("shape"), appearance: self.appearance() };
                match self
                    .state
                    .object
                    .as_ref()
                    .and_then(|it| self.document.objects.get_mut(it)?.last_mut())
                {
                    Some(group) => group.shapes.push(shape),
                    None => self.document.contents.push(Content::Shape(Box::new(shape))),
                }
            }
            "LightSource" => {
                let light = entity("light");
                self.document.lights.push(light);
            }
            "AreaLightSource" => {
                let light = Rc::new(entity("light"));
                self.document.attributes.push(Rc::clone(&light));
                self.state.appearance.area_light = Some(light);
            }
            "Material" => {
                let material = Rc::new(entity("material"));
                self.document.attributes.push(Rc::clone(&material));
                self.state.appearance.material = MaterialChoice::Inline(material);
            }
            "MakeNamedMaterial" => {
                self.define(Namespace::Material, typed(entity("material"))?, kind)
            }
            "MakeNamedMedium" => self.define(Namespace::Medium, typed(entity("medium"))?, kind),
            "Texture" => {
                let color = Namespace::ColorTexture;
                let types =
                    [("float", Namespace::NumberTexture), ("spectrum", color), ("color", color)];
                let word = Param::new("texture type", Value::Text(names.remove(1)), at.clone());
                self.define(word.choice(&types)?, entity("texture"), names.remove(0));
            }
            _ => {
                let option = entity(directive);
                if directive == "Camera" {
                    self.coordinate_systems.insert("camera".into(), option.transform.inverse());
                    self.document.camera_medium = self.state.appearance.outside.clone();
                }
                self.document.options.insert(directive, option);
            }
        }
        Ok(())
    }

    /// The state for a shape. Its media are looked up only now, not at their `MediumInterface`.
    fn appearance(&self) -> Appearance {
        let mut appearance = self.state.appearance.clone();
        for side in [&mut appearance.inside, &mut appearance.outside].into_iter().flatten() {
            side.order = self.order;
        }
        appearance
    }

    fn entity(&self, role: &str, kind: &str, at: Location, params: Vec<Param>) -> Entity {
        let defaults = self.state.defaults.iter().filter(|(target, _)| *target == role);
        let mut node = Node::new(role, kind, at, params);
        node.inherited = defaults.map(|(_, param)| Rc::clone(param)).collect();
        let State { transform, color_space, .. } = self.state;
        Entity { node, transform, color_space, order: self.order }
    }

    fn define(&mut self, namespace: Namespace, mut entity: Entity, name: String) {
        let block = self.state.block.filter(|_| namespace != Namespace::Medium);
        let earlier = self.document.definitions.get(&namespace).and_then(|names| names.get(&name));
        let earlier = earlier.map_or(&[][..], Vec::as_slice);
        if !earlier.is_empty() && !self.document.is_v3 {
            let message = format!(
                "the {} {name:?} is defined again, which pbrt-v4 refuses; each use gets the latest",
                namespace.noun()
            );
            self.importer.repaired(&entity.at, message);
        }
        let hidden = self.document.visible(earlier, self.order);
        let outer = hidden
            .and_then(|it| if earlier[it].block == block { earlier[it].outer } else { Some(it) });
        entity.node.name = Some(name.clone());
        let names = self.document.definitions.entry(namespace).or_default();
        names.entry(name).or_default().push(NamedEntity { entity, block, outer });
    }
}

/// Named materials and media have their kind in a parameter.
fn typed(mut entity: Entity) -> Result<Entity> {
    entity.node.kind = entity.required("type")?.get::<&str>()?.into();
    Ok(entity)
}
