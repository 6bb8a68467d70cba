//! Where each node is, and which nodes the scene shows.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json::Node;

use super::document::Document;
use crate::diagnostic::Result;
use crate::importer::Importer;

pub(super) struct Hierarchy {
    /// For every node of the file, since a skin's joints need not be in the scene.
    pub to_world: Vec<DAffine3>,
    /// The nodes of the scene, parents first.
    pub shown: Vec<usize>,
}

impl Hierarchy {
    pub fn new(importer: &mut Importer, document: &Document) -> Result<Self> {
        let nodes = &document.root.nodes;
        let parents = parents(document)?;
        let roots: Vec<_> = (0..nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let reached = descend(nodes, &roots);
        let mut to_world = vec![None; nodes.len()];
        for node in reached {
            let parent = parents[node].and_then(|parent| to_world[parent]);
            to_world[node] = Some(parent.unwrap_or(DAffine3::IDENTITY) * local(&nodes[node]));
        }
        if let Some(node) = to_world.iter().position(Option::is_none) {
            let message = format!("its nodes form a cycle, so node {node} has no root");
            return Err(document.at.error(message));
        }
        let shown = descend(nodes, &scene_roots(importer, document)?.unwrap_or(roots));
        Ok(Self { to_world: to_world.into_iter().flatten().collect(), shown })
    }
}

fn parents(document: &Document) -> Result<Vec<Option<usize>>> {
    let nodes = &document.root.nodes;
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in children(node) {
            document.get("node", nodes, child)?;
            if let Some(other) = parents[child].replace(parent) {
                return Err(document.at.error(format!(
                    "node {child} is a child of nodes {other} and {parent}, \
                     but nodes must form trees, without sharing or cycles"
                )));
            }
        }
    }
    Ok(parents)
}

/// The top nodes of the scene to show, if the file has a scene.
fn scene_roots(importer: &mut Importer, document: &Document) -> Result<Option<Vec<usize>>> {
    let root = &document.root;
    if root.scenes.is_empty() {
        return Ok(None);
    }
    let index = root.scene.map_or(0, |scene| scene.value());
    let scene = document.get("scene", &root.scenes, index)?;
    if root.scenes.len() > 1 {
        let message = format!("of its {} scenes, scene {index} is shown", root.scenes.len());
        importer.note(&document.mention("scenes"), message);
    }
    let nodes = scene.nodes.iter().map(|node| node.value());
    nodes.map(|node| document.get("node", &root.nodes, node).map(|_| Some(node))).collect()
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

/// These nodes and their descendants, each once. A deep hierarchy would overflow a recursion.
fn descend(nodes: &[Node], roots: &[usize]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; nodes.len()]);
    let mut waiting: Vec<_> = roots.iter().rev().copied().collect();
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            waiting.extend(children(&nodes[node]).rev());
        }
    }
    order
}

fn local(node: &Node) -> DAffine3 {
    match node.matrix {
        Some(matrix) => from_columns(matrix.map(f64::from)),
        None => compose(
            node.translation.unwrap_or_default().map(f64::from).into(),
            node.rotation.unwrap_or_default().0.map(f64::from).into(),
            node.scale.unwrap_or([1.0; 3]).map(f64::from).into(),
        ),
    }
}

pub(super) fn from_columns(matrix: [f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(&matrix))
}

/// Scales, then turns by a quaternion, then moves.
pub(super) fn compose(translation: DVec3, rotation: DVec4, scale: DVec3) -> DAffine3 {
    let rotation = DQuat::from_vec4(rotation.normalize_or(DVec4::W));
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}
