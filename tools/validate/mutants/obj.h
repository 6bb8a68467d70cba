// The scene as an OBJ model. It uses none of the renderer's logic, so every mutant writes the same one.
#pragma once

#include <cstdio>

#include "scene.h"

class ObjWriter {
    static constexpr int RINGS = 48, SECTORS = 96;
    FILE *file;
    int vertices = 0;

    int vertex(Vec v) { return fprintf(file, "v %.9g %.9g %.9g\n", v.x, v.y, v.z), ++vertices; }
    void face(int a, int b, int c) { fprintf(file, "f %d %d %d\n", a, b, c); }

    void add_quad(const Object &quad) {
        int a = vertex(quad.anchor), b = vertex(quad.anchor + quad.edge_u);
        int c = vertex(quad.anchor + quad.edge_u + quad.edge_v), d = vertex(quad.anchor + quad.edge_v);
        face(a, b, c), face(a, c, d);
    }

    void add_sphere(const Object &ball) {
        int top = vertex(ball.anchor + Vec{0, ball.radius, 0});
        for (int ring = 1; ring < RINGS; ring++)
            for (int sector = 0; sector < SECTORS; sector++) {
                double polar = PI * ring / RINGS, turn = 2 * PI * sector / SECTORS;
                vertex(ball.anchor + Vec{sin(polar) * sin(turn), cos(polar), sin(polar) * cos(turn)} * ball.radius);
            }
        int bottom = vertex(ball.anchor - Vec{0, ball.radius, 0});
        auto at = [&](int ring, int sector) {
            return ring == 0 ? top : ring == RINGS ? bottom : top + 1 + (ring - 1) * SECTORS + sector % SECTORS;
        };
        for (int ring = 0; ring < RINGS; ring++)
            for (int sector = 0; sector < SECTORS; sector++) {
                if (ring < RINGS - 1) face(at(ring, sector), at(ring + 1, sector), at(ring + 1, sector + 1));
                if (ring > 0) face(at(ring, sector), at(ring + 1, sector + 1), at(ring, sector + 1));
            }
    }

  public:
    explicit ObjWriter(FILE *file) : file(file) {}

    void write() {
        for (const Object &object : OBJECTS) {
            fprintf(file, "o %s\n", object.name);
            object.shape == Shape::Quad ? add_quad(object) : add_sphere(object);
        }
    }
};
