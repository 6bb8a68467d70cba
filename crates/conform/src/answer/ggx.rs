//! A metal of GGX microfacets with separable Smith masking, and a reflectance of 1.

use std::f64::consts::PI;

use glam::{DVec3, dvec3};

const ANGLES: usize = 48;

pub(super) struct Ggx {
    alpha: f64,
    /// By the root of the view's cosine: the albedo, and the integrals of the reflected direction
    /// along the normal and towards the viewer.
    moments: Vec<DVec3>,
}

impl Ggx {
    pub fn new(alpha: f64) -> Self {
        let mut ggx = Self { alpha, moments: Vec::new() };
        let cos = |index: usize| (index as f64 / ANGLES as f64).powi(2).max(1e-3);
        ggx.moments = (0..=ANGLES).map(|index| ggx.integrate(cos(index))).collect();
        ggx
    }

    fn masking(&self, cos: f64) -> f64 {
        let alpha2 = self.alpha * self.alpha;
        2.0 * cos.max(0.0) / (cos.abs() + (alpha2 + (1.0 - alpha2) * cos * cos).sqrt())
    }

    /// The BRDF times the light's cosine.
    pub fn reflect(&self, view: DVec3, normal: DVec3, light: DVec3) -> f64 {
        let (alpha2, cos) = (self.alpha * self.alpha, (view + light).normalize().dot(normal));
        let ndf = alpha2 / (PI * (cos * cos * (alpha2 - 1.0) + 1.0).powi(2));
        let masking = self.masking(view.dot(normal)) * self.masking(light.dot(normal));
        ndf * masking / (4.0 * view.dot(normal))
    }

    /// The midpoint rule over the half vector, in steps that follow its distribution.
    fn integrate(&self, cos: f64) -> DVec3 {
        const STEPS: u32 = 48;
        let view = dvec3((1.0 - cos * cos).sqrt(), 0.0, cos);
        let term = |index: u32| {
            let [u, v] =
                [index / STEPS, index % STEPS].map(|it| (f64::from(it) + 0.5) / f64::from(STEPS));
            // With tan(theta) = alpha tan(psi), D cos dw is sin(2 psi) dpsi dphi / (2 pi).
            let (psi, phi) = (u * PI / 2.0, v * PI);
            let slope = self.alpha * psi.tan();
            let half = dvec3(slope * phi.cos(), slope * phi.sin(), 1.0).normalize();
            let light = (-view).reflect(half);
            let weight = self.masking(cos) * self.masking(light.z) * view.dot(half).max(0.0);
            dvec3(1.0, light.z, light.x) * weight / (cos * half.z) * (2.0 * psi).sin() * PI / 2.0
        };
        (0..STEPS * STEPS).map(term).sum::<DVec3>() / f64::from(STEPS * STEPS)
    }

    /// The share of light that it reflects, and the mean direction which that comes from.
    pub fn albedo_and_direction(&self, view: DVec3, normal: DVec3) -> (f64, DVec3) {
        let place = view.dot(normal).clamp(0.0, 0.999_999).sqrt() * ANGLES as f64;
        let [below, above] = [0, 1].map(|step| self.moments[place as usize + step]);
        let [albedo, up, back] = below.lerp(above, place.fract()).to_array();
        let towards_viewer = view.reject_from_normalized(normal).normalize_or_zero();
        (albedo, (normal * up + towards_viewer * back) / albedo)
    }
}
