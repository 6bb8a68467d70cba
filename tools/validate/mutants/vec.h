// Points, directions and colours.
#pragma once

#include <algorithm>
#include <cmath>

using std::abs, std::cos, std::exp, std::log, std::max, std::min, std::pow, std::sin, std::sqrt, std::tan;

constexpr double PI = 3.14159265358979323846, FAR = INFINITY;

struct Vec {
    double x, y, z;
};
constexpr Vec BLACK = {0, 0, 0}, WHITE = {1, 1, 1};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y, -a.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline Vec operator/(Vec a, double s) { return {a.x / s, a.y / s, a.z / s}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec a) { return sqrt(dot(a, a)); }
inline Vec unit(Vec a) { return a / length(a); }
inline double largest(Vec a) { return max({a.x, a.y, a.z}); }
inline double square(double a) { return a * a; }
