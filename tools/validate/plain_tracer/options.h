// The choices that a sound renderer is free to make, read from the environment.
#pragma once

#include <cstdlib>
#include <string>

inline bool is_set(const char *name, const std::string &value) {
    return std::getenv(name) && std::getenv(name) == value;
}
inline int number(const char *name, int otherwise) {
    return std::getenv(name) ? std::atoi(std::getenv(name)) : otherwise;
}

const bool SAMPLES_LAMPS = !is_set("ESTIMATOR", "scatter"), USES_MIS = SAMPLES_LAMPS && !is_set("ESTIMATOR", "light");
const bool HAS_ROULETTE = !is_set("ROULETTE", "none"), ROULETTE_IS_FIXED = is_set("ROULETTE", "fixed");
const bool IS_UNIFORM = is_set("DIFFUSE", "uniform"), IS_SCHLICK = is_set("FRESNEL", "schlick");
const bool IS_FLOAT = is_set("PICTURE", "float"), IS_SRGB = is_set("PICTURE", "srgb");
// Of a tent, in pixels. With 0 the filter is a box of one pixel.
const int FILTER_RADIUS = number("FILTER_RADIUS", 0);
const int MAX_DEPTH = number("MAX_DEPTH", 50), SEED = number("SEED", 0);
