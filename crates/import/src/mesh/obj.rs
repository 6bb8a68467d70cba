//! Reads Wavefront OBJ.

use std::borrow::Cow;
use std::str::SplitAsciiWhitespace as Words;

use glam::{DVec3, Vec2, Vec3, Vec4};
use pathscope_render::Mesh;
use rustc_hash::FxHashMap;

use super::polygon::triangulate;
use crate::diagnostic::WithWarnings;
use crate::diagnostic::{Location, Warning, WarningKind};

/// A damaged file could have a warning on every line.
const MOST_WARNINGS: usize = 16;

/// Statements of things that have no polygons.
const NOT_POLYGONS: &[&str] = &[
    "l", "p", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole",
    "scrv", "sp", "end", "con", "ctech", "stech", "vp", "mg",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Split {
    Never,
    /// One part for each object or group and material.
    ByNameAndMaterial,
}

#[derive(Default)]
pub(crate) struct ObjFile {
    /// Only those that have triangles.
    pub parts: Vec<Part>,
    /// What follows each `mtllib`.
    pub libraries: Vec<(String, Location)>,
    /// Where it first asks for smooth shading of a face that has no normals.
    pub smoothing: Option<Location>,
    /// For the statements that were not read.
    pub unread: Vec<Warning>,
}

#[derive(Default)]
pub(crate) struct Part {
    pub name: Option<String>,
    /// The name after `usemtl`, and where it first stands.
    pub material: Option<(String, Location)>,
    pub mesh: Mesh,
}

/// The indices of a position, texture coordinates and a normal.
type Corner = (u32, Option<u32>, Option<u32>);

struct Parser<'a> {
    file: &'a Location,
    split: Split,
    line: usize,
    positions: Vec<DVec3>,
    /// Empty until a position has a colour.
    colors: Vec<Vec4>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    name: Option<String>,
    material: Option<(String, Location)>,
    /// The line of the smoothing group that is in force.
    smoothing: Option<usize>,
    /// The part that faces go to, once a face has needed it.
    current: Option<usize>,
    part_of: FxHashMap<(Option<String>, Option<String>), usize>,
    /// For each part, the vertex that each corner became.
    vertices: Vec<FxHashMap<Corner, u32>>,
    polygon: Vec<u32>,
    result: ObjFile,
    warnings: Vec<Warning>,
}

pub(crate) fn parse(text: &str, file: &Location, split: Split) -> WithWarnings<ObjFile> {
    let mut parser = Parser::new(file, split);
    let mut lines = text.lines().zip(1..);
    while let Some((first, number)) = lines.next() {
        let mut line = Cow::from(first);
        let mut last = first;
        while last.trim_end().ends_with('\\') && !last.contains('#') {
            let joined = line.to_mut();
            joined.truncate(joined.trim_end().len() - 1);
            last = lines.next().map_or("", |(next, _)| next);
            joined.extend([" ", last]);
        }
        parser.line = number;
        parser.statement(line.trim_ascii()).map_err(|cause| file.line(number).error(cause))?;
    }
    Ok(parser.finish())
}

impl<'a> Parser<'a> {
    fn new(file: &'a Location, split: Split) -> Self {
        let (positions, colors, uvs, normals, part_of, vertices, polygon, result, warnings) =
            Default::default();
        let (line, name, material, smoothing, current) = Default::default();
        Self {
            file,
            split,
            line,
            positions,
            colors,
            uvs,
            normals,
            name,
            material,
            smoothing,
            current,
            part_of,
            vertices,
            polygon,
            result,
            warnings,
        }
    }

    fn statement(&mut self, line: &str) -> Result<(), String> {
        let mut words = line.split_ascii_whitespace();
        let Some(keyword) = words.next() else { return Ok(()) };
        let rest = || line[keyword.len()..].split(" #").next().unwrap_or("").trim().to_owned();
        match keyword {
            "v" => self.position(words)?,
            "vt" => match self.numbers(words)? {
                ([u, v, ..], 1..=3) => self.uvs.push(Vec2::new(u as f32, v as f32)),
                _ => return Err("texture coordinates need one to three numbers".into()),
            },
            "vn" => match self.numbers(words)? {
                ([x, y, z, ..], 3) => {
                    self.normals.push(DVec3::new(x, y, z).normalize_or_zero().as_vec3())
                }
                _ => return Err("a normal needs three numbers".into()),
            },
            "f" | "fo" => self.face(words)?,
            "o" | "g" | "usemtl" if self.split == Split::Never => {}
            "o" | "g" => {
                (self.name, self.current) = (Some(rest()).filter(|name| !name.is_empty()), None)
            }
            "usemtl" => {
                // 3ds Max has names such as "Material #25", so no comment is cut off here.
                let name = line[keyword.len()..].trim().to_owned();
                (self.material, self.current) = (Some((name, self.file.line(self.line))), None)
            }
            "mtllib" => self.result.libraries.push((rest(), self.file.line(self.line))),
            "s" => self.smoothing = words.next().filter(|group| !is_off(group)).map(|_| self.line),
            "#MRGB" => {
                self.leave_unread("the vertex colours in ZBrush's #MRGB comments are ignored")
            }
            _ if keyword.starts_with('#') => {}
            // These switch on what is off by default.
            "mg" | "lod" | "bevel" | "c_interp" | "d_interp" | "usemap"
                if words.next().is_none_or(is_off) => {}
            _ if NOT_POLYGONS.contains(&keyword) => {
                self.warn(
                    WarningKind::Unsupported,
                    "points, lines and free-form surfaces are left out",
                );
            }
            _ => {
                // Skipping a damaged vertex would shift all later indices.
                let start: String = keyword.chars().take(24).collect();
                if !start.chars().all(|c| c.is_ascii_lowercase() || c == '_') {
                    return Err(format!("{start:?} is not a statement of the OBJ format"));
                }
                self.leave_unread(&format!("the OBJ statement {start:?} is ignored"));
            }
        }
        Ok(())
    }

    fn warn(&mut self, kind: WarningKind, message: &str) {
        add_once(&mut self.warnings, self.file.line(self.line).warning(kind, message));
    }

    fn leave_unread(&mut self, message: &str) {
        let warning = self.file.line(self.line).warning(WarningKind::Unsupported, message);
        add_once(&mut self.result.unread, warning);
    }

    /// Up to seven numbers, padded with zeros, and how many there were.
    fn numbers(&mut self, words: Words<'_>) -> Result<([f64; 7], usize), String> {
        let (mut numbers, mut count) = ([0.0; 7], 0);
        for word in words.take_while(|word| !word.starts_with('#')) {
            let number = fast_float2::parse(word).ok().or_else(|| self.odd_number(word));
            *numbers.get_mut(count).ok_or("the line has too many numbers")? =
                number.ok_or_else(|| format!("{word:?} is not a number"))?;
            count += 1;
        }
        Ok((numbers, count))
    }

    /// What some exporters write: Microsoft's forms of NaN and infinity, and a sign before the exponent's `e`.
    #[cold]
    fn odd_number(&mut self, word: &str) -> Option<f64> {
        if ["#IND", "#INF", "#QNAN", "#SNAN", "nan("].iter().any(|form| word.contains(form)) {
            return Some(f64::NAN);
        }
        let number = word.replace("+e", "e+").replace("-e", "e-").parse().ok()?;
        self.warn(
            WarningKind::Repaired,
            "a sign before an exponent's \"e\" is taken as the exponent's",
        );
        Some(number)
    }

    fn position(&mut self, words: Words<'_>) -> Result<(), String> {
        let (numbers @ [x, y, z, r, g, b, a], count @ (3 | 4 | 6 | 7)) = self.numbers(words)?
        else {
            return Err("a vertex needs three numbers, which a colour may follow".into());
        };
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err("the vertex has a number that is not finite".into());
        }
        if count == 4 && r != 1.0 {
            self.leave_unread("the fourth number of a vertex is ignored");
        }
        if count >= 6 {
            self.colors.resize(self.positions.len(), Vec4::ONE);
            self.colors.push(glam::DVec4::new(r, g, b, if count == 7 { a } else { 1.0 }).as_vec4());
        }
        self.positions.push(DVec3::new(x, y, z));
        Ok(())
    }

    fn face(&mut self, words: Words<'_>) -> Result<(), String> {
        let part = self.current.unwrap_or_else(|| self.open_part());
        self.polygon.clear();
        for word in words.take_while(|word| !word.starts_with('#')) {
            let corner = self.corner(word)?;
            if corner.2.is_none() && self.result.smoothing.is_none() {
                self.result.smoothing = self.smoothing.map(|line| self.file.line(line));
            }
            let next = self.vertices[part].len() as u32;
            let vertex = *self.vertices[part].entry(corner).or_insert(next);
            if vertex == next {
                self.add_vertex(part, corner);
            }
            self.polygon.push(vertex);
        }
        if self.polygon.len() < 3 {
            return Err("a face needs at least three corners".into());
        }
        let mesh = &mut self.result.parts[part].mesh;
        triangulate(&self.polygon, &mesh.positions, &mut mesh.triangles)
    }

    fn corner(&self, word: &str) -> Result<Corner, String> {
        let mut indices = word.as_bytes().split(|&byte| byte == b'/');
        let mut next = |what: &str, count: usize| {
            let Some(digits) = indices.next().filter(|digits| !digits.is_empty()) else {
                return Ok(None);
            };
            let index = str::from_utf8(digits).ok().and_then(|digits| digits.parse::<i64>().ok());
            match index.ok_or_else(|| format!("{word:?} is not a corner of a face"))? {
                // Some exporters write 0 for "none".
                0 => Ok(None),
                index if index.unsigned_abs() > count as u64 => {
                    Err(format!("the face uses {what} {index}, but there are only {count} so far"))
                }
                index => Ok(Some(if index > 0 { index - 1 } else { count as i64 + index } as u32)),
            }
        };
        let position = next("vertex", self.positions.len())?
            .ok_or("the face uses vertex 0, but they count from 1")?;
        Ok((
            position,
            next("texture coordinate", self.uvs.len())?,
            next("normal", self.normals.len())?,
        ))
    }

    fn add_vertex(&mut self, part: usize, (position, uv, normal): Corner) {
        fn push<T: Copy>(list: &mut Vec<T>, place: usize, value: Option<&T>, missing: T) {
            if let Some(value) = value {
                list.resize(place, missing);
                list.push(*value);
            }
        }
        let mesh = &mut self.result.parts[part].mesh;
        let place = mesh.positions.len();
        mesh.positions.push(self.positions[position as usize]);
        push(&mut mesh.colors, place, self.colors.get(position as usize), Vec4::ONE);
        push(&mut mesh.uvs, place, uv.map(|index| &self.uvs[index as usize]), Vec2::ZERO);
        push(
            &mut mesh.normals,
            place,
            normal.map(|index| &self.normals[index as usize]),
            Vec3::ZERO,
        );
    }

    fn open_part(&mut self) -> usize {
        let key = (self.name.clone(), self.material.as_ref().map(|(name, _)| name.clone()));
        let part = *self.part_of.entry(key).or_insert_with(|| {
            self.result.parts.push(Part {
                name: self.name.clone(),
                material: self.material.clone(),
                ..Part::default()
            });
            self.vertices.push(FxHashMap::default());
            self.result.parts.len() - 1
        });
        *self.current.insert(part)
    }

    fn finish(mut self) -> (ObjFile, Vec<Warning>) {
        fn pad<T: Copy>(list: &mut Vec<T>, count: usize, missing: T) {
            list.resize(if list.is_empty() { 0 } else { count }, missing);
        }
        self.warnings.extend(super::repair_normals(&mut self.normals, self.file));
        self.warnings.extend(super::repair_uvs(&mut self.uvs, self.file));
        self.result.parts.retain(|part| !part.mesh.triangles.is_empty());
        for Part { mesh, .. } in &mut self.result.parts {
            pad(&mut mesh.colors, mesh.positions.len(), Vec4::ONE);
            pad(&mut mesh.uvs, mesh.positions.len(), Vec2::ZERO);
            // The file as a whole has had its warning.
            _ = super::repair_uvs(&mut mesh.uvs, self.file);
            pad(&mut mesh.normals, mesh.positions.len(), Vec3::ZERO);
        }
        (self.result, self.warnings)
    }
}

fn is_off(word: &str) -> bool {
    matches!(word, "off" | "0" | "null")
}

fn add_once(warnings: &mut Vec<Warning>, warning: Warning) {
    if warnings.len() < MOST_WARNINGS && warnings.iter().all(|it| it.message != warning.message) {
        warnings.push(warning);
    }
}
