//! The tags that spell out a value: numbers, vectors, colours, spectra and transforms.

use std::rc::Rc;

use glam::{DAffine3, DMat3, DMat4, DVec3};

use super::{Element, Parser};
use crate::diagnostic::{Location, Result, suggestion};
use crate::node::{Node, Param, Value, parse_number};
use crate::transform;

/// The kind of `<spectrum value="1"/>`, which Mitsuba reads otherwise than its `uniform` plugin.
pub(crate) const FLAT_SPECTRUM: &str = "flat spectrum";

const STEPS: &[&str] = &["translate", "scale", "rotate", "matrix", "lookat"];

impl Parser<'_> {
    /// The short forms of a spectrum become the plugins that they stand for.
    pub(super) fn inline_spectrum(&mut self, element: Element<'_>) -> Result<Value> {
        let at = element.at();
        let param = |name, value| Param::new(name, value, at.clone());
        let (kind, params) = if element.tag() == "blackbody" {
            let kelvin = parse_number(
                self.required(element, "temperature")?.trim_end_matches(['K', 'k']),
                &at,
            )?;
            let scale = self
                .attribute(element, "scale")?
                .map_or(Ok(1.0), |text| parse_number(&text, &at))?;
            (
                "blackbody",
                vec![
                    param("temperature", Value::Numbers(vec![kelvin])),
                    param("scale", Value::Numbers(vec![scale])),
                ],
            )
        } else if let Some(name) = self.attribute(element, "filename")? {
            ("spectrum", vec![param("filename", Value::Text(name))])
        } else {
            let text = self.required(element, "value")?;
            let numbers = split_numbers(&text.replace(':', " "), &at)?;
            match numbers.len() {
                _ if text.contains(':') => {
                    ("spectrum", vec![param("value", Value::Numbers(numbers))])
                }
                1 => (FLAT_SPECTRUM, vec![param("value", Value::Numbers(numbers))]),
                _ => return Ok(Value::Numbers(numbers)),
            }
        };
        Ok(Value::Node(Rc::new(Node::new("texture", kind, at, params))))
    }

    pub(super) fn srgb(&mut self, element: Element<'_>) -> Result<Vec<f64>> {
        let text = self.required(element, "value")?;
        let encoded =
            match text.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
                Some(bits) => {
                    bits.to_be_bytes()[1..].iter().map(|&byte| f64::from(byte) / 255.0).collect()
                }
                None => split_numbers(&text, &element.at())?,
            };
        Ok(encoded.into_iter().map(pathscope_render::srgb_to_linear).collect())
    }

    /// The first step written acts first.
    pub(super) fn transform(&mut self, element: Element<'_>) -> Result<DAffine3> {
        element.children().try_fold(DAffine3::IDENTITY, |so_far, step| {
            Ok(self.reporting(step, |parser| parser.step(step))? * so_far)
        })
    }

    fn step(&mut self, step: Element<'_>) -> Result<DAffine3> {
        let at = step.at();
        match step.tag() {
            "translate" => Ok(DAffine3::from_translation(self.vector(step, 0.0, "value")?)),
            "scale" => Ok(DAffine3::from_scale(self.vector(step, 1.0, "value")?)),
            "rotate" => {
                let stated = self.vector(step, 0.0, "angle")?;
                let axis =
                    stated.try_normalize().ok_or_else(|| at.error("<rotate> needs an axis"))?;
                if (stated.length() - 1.0).abs() > 1e-2 {
                    let message = "the axis of <rotate> is normalised here, but Mitsuba takes it as it is, and distorts";
                    self.importer.unsupported(&at, message);
                }
                Ok(transform::rotation(
                    axis,
                    parse_number(self.required(step, "angle")?.trim(), &at)?,
                ))
            }
            "matrix" => match &self.numbers(step, "value")?[..] {
                rows if rows.len() == 9 => {
                    Ok(DAffine3::from_mat3(DMat3::from_cols_slice(rows).transpose()))
                }
                rows if rows.len() == 16 => {
                    transform::affine(DMat4::from_cols_slice(rows).transpose())
                        .ok_or_else(|| at.error("the last row of a matrix must be 0 0 0 1"))
                }
                rows => Err(at.error(format!("a matrix has 9 or 16 numbers, not {}", rows.len()))),
            },
            "lookat" | "lookAt" => {
                step.allow(&["origin", "target", "up"])?;
                let (origin, target) = (self.triple(step, "origin")?, self.triple(step, "target")?);
                let any_up = (target - origin).normalize_or(DVec3::Z).any_orthonormal_pair().0;
                let up =
                    if step.xml.has_attribute("up") { self.triple(step, "up")? } else { any_up };
                transform::facing(origin, target - origin, up).ok_or_else(|| {
                    at.error("the target is at the origin, or straight along \"up\"")
                })
            }
            tag => Err(at.error(format!(
                "<{tag}> is not a step of a transform{}",
                suggestion(tag, STEPS.iter().copied())
            ))),
        }
    }

    /// From `value`, or from those of `x`, `y` and `z` that are there.
    pub(super) fn vector(
        &mut self,
        element: Element<'_>,
        default: f64,
        other_attribute: &str,
    ) -> Result<DVec3> {
        element.allow(&["value", "x", "y", "z", other_attribute])?;
        if element.xml.has_attribute("value") {
            return self.triple(element, "value");
        }
        let mut axis = |name| {
            self.attribute(element, name)?
                .map_or(Ok(default), |text| parse_number(text.trim(), &element.at()))
        };
        Ok(DVec3::new(axis("x")?, axis("y")?, axis("z")?))
    }

    fn triple(&mut self, element: Element<'_>, name: &'static str) -> Result<DVec3> {
        Param::new(name, Value::Numbers(self.numbers(element, name)?), element.at()).get()
    }

    pub(super) fn numbers(&mut self, element: Element<'_>, name: &'static str) -> Result<Vec<f64>> {
        split_numbers(&self.required(element, name)?, &element.at())
    }
}

pub(crate) fn split_numbers(text: &str, at: &Location) -> Result<Vec<f64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| parse_number(word, at)).collect()
}
