// A small, correct path tracer, for ../mutants.py to break.
//
//     c++ -std=c++17 -O2 -I emitters tools/validate/mutants/main.cpp -o tracer
//     ./tracer --events run.jsonl --picture run.ppm && pathscope check --events run.jsonl
//
// A comment such as `family: light` marks the code up to the next one as logic to mutate, and names the family of
// a bug in it. A second name is acceptable too, and `none` ends the region.

#include <map>
#include <string>

#include "film.h"
#include "obj.h"
#include "path.h"

const char USAGE[] = "usage: tracer [--seed N] [--size WxH] [--spp N] [--estimator mis|light|scatter]\n"
                     "  [--events FILE.jsonl] [--picture FILE.ppm] [--linear FILE.pfm] [--geometry FILE.obj]\n";
const std::map<std::string, Estimator> ESTIMATORS = {
    {"mis", Estimator::Mis}, {"light", Estimator::Light}, {"scatter", Estimator::Scatter}};

bool parse(const std::string &flag, const char *value, Settings &settings) {
    char rest;
    if (flag == "--seed") return sscanf(value, "%d%c", &settings.seed, &rest) == 1;
    if (flag == "--spp") return sscanf(value, "%d%c", &settings.spp, &rest) == 1 && settings.spp > 0;
    if (flag == "--size")
        return sscanf(value, "%dx%d%c", &settings.width, &settings.height, &rest) == 2 &&
               min(settings.width, settings.height) > 0;
    if (flag != "--estimator" || !ESTIMATORS.count(value)) return false;
    settings.estimator = ESTIMATORS.at(value);
    return true;
}

Film render(const Settings &settings, FILE *recording) {
    Film film(settings.width, settings.height, settings.spp);
    Events events(recording);
    events.header(settings.width, settings.height, settings.spp);
    for (int y = 0; y < settings.height; y++)
        for (int x = 0; x < settings.width; x++)
            for (int sample = 0; sample < settings.spp; sample++)
                film.add(x, y, Path::trace(settings, events, x, y, sample));
    return film;
}

int main(int argc, char **argv) {
    Settings settings;
    std::map<std::string, FILE *> files = {{"--events", {}}, {"--picture", {}}, {"--linear", {}}, {"--geometry", {}}};
    if (argc < 3 || argc % 2 == 0) return fputs(USAGE, stderr), 2;
    for (int index = 1; index < argc; index += 2) {
        const char *flag = argv[index], *value = argv[index + 1];
        if (files.count(flag)) {
            if (!(files[flag] = fopen(value, "wb"))) return perror(value), 1;
        } else if (!parse(flag, value, settings)) {
            return fputs(USAGE, stderr), 2;
        }
    }

    Film film = render(settings, files["--events"]);
    if (FILE *file = files["--picture"]) film.write_ppm(file);
    if (FILE *file = files["--linear"]) film.write_pfm(file);
    if (FILE *file = files["--geometry"]) ObjWriter(file).write();
    for (auto [flag, file] : files)
        if (file && (ferror(file) || fclose(file) != 0)) return perror(flag.c_str()), 1;
}
