//! Vertices with their neighbours in a path, and on an object.

use std::ops::Deref;

use glam::Vec3;
use pathscope_events::{DVec3, Lobe, ObjectId};

use super::reservoir::SampledPath;
use super::vertex::{Place, Scatter, Vertex};
use crate::example::Example;

/// A vertex in its path.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    path: &'a SampledPath,
    index: usize,
}

impl Deref for Node<'_> {
    type Target = Vertex;

    fn deref(&self) -> &Vertex {
        self.vertex()
    }
}

impl<'a> Node<'a> {
    pub fn all_of(path: &'a SampledPath) -> impl Iterator<Item = Self> {
        (0..path.vertices.len()).map(move |index| Self { path, index })
    }

    pub fn vertex(self) -> &'a Vertex {
        &self.path.vertices[self.index]
    }

    /// The vertices before it, the nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        (0..self.index).rev().map(move |index| Self { index, ..self })
    }

    /// Where its ray started, before any boundaries.
    pub fn previous(self) -> Option<Self> {
        self.earlier().find(|node| node.place != Place::Boundary)
    }

    /// Where the ray that leaves it ends, beyond any boundaries.
    pub fn next(self) -> Option<Self> {
        let later = (self.index + 1..self.path.vertices.len()).map(|index| Self { index, ..self });
        later.into_iter().find(|node| node.place != Place::Boundary)
    }

    /// Where its own segment starts.
    pub fn origin(self) -> Option<DVec3> {
        self.earlier().next()?.position
    }

    pub fn scatter(self) -> Option<&'a Scatter> {
        self.vertex().scatter.as_ref()
    }

    /// Its scatter's direction, if that is one of this lobe to the side that the ray came from.
    pub fn reflection(self, lobe: Lobe) -> Option<Vec3> {
        let scatter = self.scatter().filter(|it| it.lobe == lobe && !it.crosses)?;
        scatter.direction.filter(|_| self.place != Place::Camera)
    }

    /// Its normal, unless shading bends that.
    pub fn flat_normal(self) -> Option<Vec3> {
        self.shading_normal.filter(|it| self.normal.is_some_and(|normal| normal.dot(*it) > 0.9995))
    }

    pub fn event_at(self, event: u32) -> Example {
        self.example(self.path.sample, event)
    }

    pub fn arrival(self) -> Example {
        self.event_at(self.event)
    }

    pub fn departure(self) -> Example {
        self.event_at(self.scatter().map_or(self.event, |scatter| scatter.event))
    }
}

/// The vertices on one object, and what they show of its material.
#[derive(Default)]
pub(super) struct Surface<'a> {
    pub object: Option<ObjectId>,
    pub nodes: Vec<Node<'a>>,
    lobes: Vec<Lobe>,
    pub transmits: bool,
    pub samples_lights: bool,
}

impl<'a> Surface<'a> {
    pub fn add(&mut self, node: Node<'a>) {
        self.object = node.object;
        self.nodes.push(node);
        self.samples_lights |= !node.shadow_rays.is_empty();
        if let Some(scatter) = node.scatter() {
            self.transmits |= scatter.crosses && node.place == Place::Surface;
            self.lobes.extend(Some(scatter.lobe).filter(|it| !self.lobes.contains(it)));
        }
    }

    pub fn has_only(&self, lobe: Lobe) -> bool {
        self.lobes == [lobe]
    }

    /// Whether it reflects diffusely, and does nothing else.
    pub fn is_matte(&self) -> bool {
        self.has_only(Lobe::Diffuse) && !self.transmits
    }
}
