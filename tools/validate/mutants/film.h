// From samples to a picture.
#pragma once

#include <cstdio>
#include <vector>

#include "vec.h"

class Film {
    int width, height, spp;
    std::vector<Vec> sums;

    // family: film
    Vec mean(int x, int y) const { return sums.at(y * width + x) / spp; }

    static long srgb_byte(double linear) {
        double clamped = min(1.0, max(0.0, linear));
        double encoded = clamped <= 0.0031308 ? 12.92 * clamped : 1.055 * pow(clamped, 1 / 2.4) - 0.055;
        return std::lround(255 * encoded);
    }

  public:
    void add(int x, int y, Vec radiance) {
        int index = y * width + x;
        sums.at(index) = sums.at(index) + radiance;
    }
    // family: none

    Film(int width, int height, int spp) : width(width), height(height), spp(spp), sums(size_t(width) * height) {}

    void write_ppm(FILE *file) const {
        fprintf(file, "P6\n%d %d\n255\n", width, height);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                Vec pixel = mean(x, y);
                for (double channel : {pixel.x, pixel.y, pixel.z}) fputc(int(srgb_byte(channel)), file);
            }
    }

    // The format has its rows from the bottom, and -1 says that they are little-endian.
    void write_pfm(FILE *file) const {
        fprintf(file, "PF\n%d %d\n-1\n", width, height);
        for (int y = height - 1; y >= 0; y--)
            for (int x = 0; x < width; x++) {
                Vec pixel = mean(x, y);
                float channels[] = {float(pixel.x), float(pixel.y), float(pixel.z)};
                fwrite(channels, sizeof channels, 1, file);
            }
    }
};
