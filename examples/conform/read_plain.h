// Reads the plain scene format of `pathscope conform`. Copy it into your renderer.
#pragma once

#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace plain {

struct Object {
    std::string shape;           // "sphere" or "triangle"
    std::vector<double> place;   // The centre and the radius, or the three corners.
    std::string material;        // "diffuse", "lamp", "mirror", "glass" or "metal"
    std::vector<double> values;  // The material's numbers.
};

struct Scene {
    int width = 0, height = 0, samples = 0;
    std::vector<double> camera;                  // Eye, target, up, and the vertical angle.
    std::vector<double> sky{0, 0, 0, 0, 0, 0};  // Straight down, and straight up.
    std::vector<Object> objects;
};

// Exits with 3, "I lack this feature", at any other word. So delete the materials that you lack.
inline Scene read(const char *path) {
    const std::map<std::string, int> materials = {
        {"diffuse", 3}, {"lamp", 3}, {"mirror", 3}, {"glass", 1}, {"metal", 4}};
    std::ifstream file(path);
    if (!file) std::exit(2);
    auto numbers = [&](int count) {
        std::vector<double> values(count);
        for (double &value : values) file >> value;
        return values;
    };
    Scene scene;
    for (std::string word; file >> word;) {
        if (word == "size") file >> scene.width >> scene.height;
        else if (word == "samples") file >> scene.samples;
        else if (word == "camera") scene.camera = numbers(10);
        else if (word == "sky") scene.sky = numbers(6);
        else if (word == "sphere" || word == "triangle") {
            Object object{word, numbers(word == "sphere" ? 4 : 9), {}, {}};
            file >> object.material;
            if (!materials.count(object.material)) std::exit(3);
            object.values = numbers(materials.at(object.material));
            scene.objects.push_back(object);
        } else std::exit(3);
    }
    return scene;
}

}  // namespace plain
