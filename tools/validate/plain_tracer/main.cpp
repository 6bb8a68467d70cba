// A small, correct path tracer that reads the plain format, for ../conform.py to vary and to break.
//
//     c++ -std=c++17 -O2 -I examples/conform -I tools/validate/mutants tools/validate/plain_tracer/main.cpp -o tracer
//     pathscope conform run -- ./tracer {scene} {out}
//
// The comments that start with `family:` are those of ../mutants/main.cpp.

#include <cstdio>

#include "path.h"

// family: camera
Vec camera_direction(const plain::Scene &scene, double x, double y) {
    Vec forward = unit(vec_at(scene.camera, 3) - vec_at(scene.camera, 0));
    Vec right = unit(cross(forward, vec_at(scene.camera, 6)));
    Vec up = cross(right, forward);
    double half_height = tan(scene.camera[9] * PI / 360);
    double half_width = half_height * scene.width / scene.height;
    double across = 2 * x / scene.width - 1;
    double above = 1 - 2 * y / scene.height;
    return unit(forward + right * (across * half_width) + up * (above * half_height));
}

// family: film
long byte_of(double linear) {
    double clamped = min(1.0, max(0.0, linear));
    double srgb = clamped <= 0.0031308 ? 12.92 * clamped : 1.055 * pow(clamped, 1 / 2.4) - 0.055;
    return IS_SRGB ? std::lround(255 * srgb) : long(255.99 * sqrt(clamped));
}
// family: none

struct Film {
    int width, height;
    std::vector<Vec> sums = std::vector<Vec>(width * height);
    std::vector<double> weights = std::vector<double>(width * height);

    void add(double x, double y, Vec radiance) {
        for (int row = max(0, int(y) - FILTER_RADIUS); row <= min(height - 1, int(y) + FILTER_RADIUS); row++)
            for (int column = max(0, int(x) - FILTER_RADIUS); column <= min(width - 1, int(x) + FILTER_RADIUS); column++) {
                auto tent = [](double gap) { return FILTER_RADIUS ? max(0.0, FILTER_RADIUS - abs(gap - 0.5)) : 1.0; };
                double weight = tent(x - column) * tent(y - row);
                weights[row * width + column] += weight;
                // family: film
                int index = row * width + column;
                sums.at(index) = sums.at(index) + radiance * weight;
                // family: none
            }
    }

    void write(const std::string &stem) const {
        FILE *file = fopen((stem + (IS_FLOAT ? ".pfm" : ".ppm")).c_str(), "wb");
        fprintf(file, IS_FLOAT ? "PF\n%d %d\n-1\n" : "P6\n%d %d\n255\n", width, height);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                // family: film
                int index = (IS_FLOAT ? height - 1 - y : y) * width + x;
                Vec mean = sums.at(index) / weights.at(index);
                // family: none
                for (float channel : {mean.x, mean.y, mean.z})
                    IS_FLOAT ? fwrite(&channel, sizeof channel, 1, file) : fputc(int(byte_of(channel)), file);
            }
        fclose(file);
    }
};

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: tracer SCENE OUT\n", stderr), 2;
    plain::Scene scene = plain::read(argv[1]);
    World world(scene);
    Film film{scene.width, scene.height};
    for (int y = 0; y < scene.height; y++)
        for (int x = 0; x < scene.width; x++)
            for (int sample = 0; sample < scene.samples; sample++) {
                Random random(SEED, x, y, sample);
                double u = random.next(), v = random.next();
                // family: camera
                Vec direction = camera_direction(scene, x + u, y + v);
                // family: none
                film.add(x + u, y + v, world.trace(vec_at(scene.camera, 0), direction, random));
            }
    film.write(argv[2]);
}
