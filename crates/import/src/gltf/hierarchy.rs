//! Where each node is, and which nodes the scene shows.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use rustc_hash::FxHashSet;

use super::animation::Keyed;
use super::document::Document;
use super::fields::Fields;
use crate::diagnostic::Result;
use crate::importer::Importer;

pub(super) struct Hierarchy<'a> {
    pub nodes: Vec<Fields<'a>>,
    /// For every node of the file, since a skin's joints need not be in the scene.
    pub to_world: Vec<DAffine3>,
    /// The nodes of the scene, parents first.
    pub in_scene: Vec<usize>,
    /// Those whose meshes and lights are not hidden.
    pub shown: Vec<usize>,
    /// What an animation puts in the place of the nodes' own values.
    pub keyed: Keyed,
}

impl<'a> Hierarchy<'a> {
    pub fn new(importer: &mut Importer, document: &Document<'a>, keyed: Keyed) -> Result<Self> {
        let count = document.root.list("nodes")?.len();
        let nodes: Vec<_> =
            (0..count).map(|node| document.entry("node", node)).collect::<Result<_>>()?;
        let children: Vec<_> =
            nodes.iter().map(|node| node.indices("children")).collect::<Result<_>>()?;
        let parents = parents(document, &children)?;
        let roots: Vec<_> = (0..count).filter(|&node| parents[node].is_none()).collect();
        let mut to_world = vec![None; count];
        for node in descend(&children, &roots).0 {
            let parent = parents[node].and_then(|parent| to_world[parent]);
            let local = local(nodes[node], |key| keyed.get(&(node, key)))?;
            to_world[node] = Some(parent.unwrap_or(DAffine3::IDENTITY) * local);
        }
        if let Some(node) = to_world.iter().position(Option::is_none) {
            let message = format!("its nodes form a cycle, so node {node} has no root");
            return Err(document.at.error(message));
        }
        let in_scene = descend(&children, &scene_roots(importer, document)?.unwrap_or(roots)).0;
        let mut hidden = Vec::new();
        for &node in &in_scene {
            let visibility = nodes[node].extension("KHR_node_visibility");
            hidden.extend(
                (visibility.has("visible") && !visibility.flag("visible")?).then_some(node),
            );
        }
        let (mut shown, is_hidden) = (in_scene.clone(), descend(&children, &hidden).1);
        shown.retain(|&node| !is_hidden[node]);
        let is_shown: FxHashSet<_> = shown.iter().collect();
        for node in (0..count).filter(|node| !is_shown.contains(node)) {
            nodes[node].ignore(nodes[node].keys());
        }
        let to_world = to_world.into_iter().flatten().collect();
        Ok(Self { nodes, to_world, in_scene, shown, keyed })
    }
}

fn parents(document: &Document<'_>, children: &[Vec<usize>]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; children.len()];
    for (parent, own) in children.iter().enumerate() {
        for &child in own {
            document.get("node", children, child)?;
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
fn scene_roots(importer: &mut Importer, document: &Document<'_>) -> Result<Option<Vec<usize>>> {
    let (count, index) =
        (document.root.list("scenes")?.len(), document.root.index("scene")?.unwrap_or(0));
    if count == 0 {
        return Ok(None);
    } else if count > 1 {
        importer.note(
            &document.root.place("scenes"),
            format!("of its {count} scenes, scene {index} is shown"),
        );
    }
    let roots = document.entry("scene", index)?.indices("nodes")?;
    roots.into_iter().map(|node| document.entry("node", node).map(|_| Some(node))).collect()
}

/// These nodes and their descendants, each once, and whether each node of the file is among them.
/// A deep hierarchy would overflow a recursion.
fn descend(children: &[Vec<usize>], roots: &[usize]) -> (Vec<usize>, Vec<bool>) {
    let (mut order, mut seen) = (Vec::new(), vec![false; children.len()]);
    let mut waiting: Vec<_> = roots.iter().rev().copied().collect();
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            waiting.extend(children[node].iter().rev());
        }
    }
    (order, seen)
}

fn local<'a>(
    node: Fields<'_>,
    keyed: impl Fn(&'static str) -> Option<&'a Vec<f64>>,
) -> Result<DAffine3> {
    if node.has("matrix") {
        return node.numbers("matrix", [0.0; 16]).map(from_columns);
    }
    let vector = |key, default: f64| {
        let own = node.numbers(key, [default; 3])?;
        Ok(keyed(key).map_or(own.into(), |it| DVec3::from_slice(it)))
    };
    let rotation = node.numbers("rotation", DVec4::W.into())?.into();
    let rotation = keyed("rotation").map_or(rotation, |it| DVec4::from_slice(it));
    Ok(compose(vector("translation", 0.0)?, rotation, vector("scale", 1.0)?))
}

pub(super) fn from_columns(matrix: [f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(&matrix))
}

/// Scales, then turns by a quaternion, then moves.
pub(super) fn compose(translation: DVec3, rotation: DVec4, scale: DVec3) -> DAffine3 {
    let rotation = DQuat::from_vec4(rotation.normalize_or(DVec4::W));
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}
