// Random numbers, and the directions that they turn into.
#pragma once

#include <cstdint>

#include "vec.h"

// SplitMix64, with a stream for each sample.
class Random {
    uint64_t state;

    // family: random
    static uint64_t mix(uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

  public:
    Random(uint64_t seed, uint64_t x, uint64_t y, uint64_t sample) {
        state = mix(mix(mix(mix(seed + 1) + x) + y) + sample);
    }

    double next() {
        state = state + 0x9e3779b97f4a7c15;
        return (mix(state) >> 11) * 0x1p-53;
    }
    // family: none
};

// family: scatter, normal
inline Vec around(Vec axis, double cosine, double turn) {
    Vec helper = abs(axis.x) > 0.5 ? Vec{0, 1, 0} : Vec{1, 0, 0};
    Vec tangent = unit(cross(helper, axis));
    Vec bitangent = cross(axis, tangent);
    // family: scatter
    double sine = sqrt(max(0.0, 1 - square(cosine)));
    double angle = 2 * PI * turn;
    return tangent * (sine * cos(angle)) + bitangent * (sine * sin(angle)) + axis * cosine;
}
// family: none
