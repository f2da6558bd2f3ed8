#include "engine/graphics/light.h"

const component_type lighting_type = {
    .name = "lighting",
    .doc = "Lights its scene by global illumination, on the GL back end. Of several that are "
           "enabled, the newest counts.",
    .size = sizeof(lighting),
    .defaults = &(const lighting){ .enabled = true,
                                   .ambient = { 32, 32, 32, 255 },
                                   .bounces = 1,
                                   .exposure = 1,
                                   .depth = 8,
                                   .margin = 64 },
    .fields =
        (const field[]){
            FIELD(BOOL, lighting, enabled, .doc = "False shows everything in its own colours."),
            FIELD(COLOR, lighting, ambient, .doc = "What white looks like where no light reaches."),
            FIELD(NUMBER, lighting, exposure, .max = 1e3, .doc = "Multiplies every light."),
            FIELD(NUMBER, lighting, haze, .max = 100,
                  .doc =
                      "How many times light halves in 100 pixels of air, besides spreading out."),
            FIELD(
                INTEGER, lighting, bounces, .max = 4,
                .doc =
                    "How often light is reflected. Each costs as much again as the direct light."),
            FIELD(NUMBER, lighting, depth, .max = 64,
                  .doc = "How many pixels into an occluder its lit edge fades."),
            FIELD(NUMBER, lighting, margin, .max = 1024,
                  .doc = "How many of the view's pixels outside it lights still count. They fade "
                         "on the way."),
            FIELD(
                ENUM, lighting, quality,
                .names = (const char *const[]){ "auto", "low", "medium", "high", NULL },
                .doc =
                    "Each step is twice as fine. `auto` is high on a GPU and low on software GL."),
            { 0 },
        },
};

const component_type light_type = {
    .name = "light",
    .doc = "An unseen disc that gives off light, in a scene with `lighting`.",
    .size = sizeof(light_source),
    .defaults =
        &(const light_source){ .color = { 255, 255, 255, 255 }, .intensity = 2, .radius = 4 },
    .fields =
        (const field[]){
            FIELD(COLOR, light_source, color, .doc = "Its alpha dims it."),
            FIELD(NUMBER, light_source, intensity, .max = 1e3,
                  .doc = "Things show their own colours at 16 times this many pixels away."),
            FIELD(NUMBER, light_source, radius, .max = 1e4,
                  .doc = "Of the disc. A larger one casts softer shadows, and is no brighter."),
            { 0 },
        },
};

const component_type emissive_type = {
    .name = "emissive",
    .doc = "Makes all that the entity and its children draw give off light, and show in its own "
           "colours.",
    .size = sizeof(emissive),
    .defaults = &(const emissive){ .intensity = 1 },
    .fields =
        (const field[]){
            FIELD(NUMBER, emissive, intensity, .max = 1e3,
                  .doc = "A white square of 16 pixels gives as much as a light of this intensity. "
                         "At 0 it is only left unshaded."),
            FIELD(STRING, emissive, tag,
                  .doc = "Of a tilemap, only the tiles with this tag are emissive."),
            { 0 },
        },
};

const component_type occluder_type = {
    .name = "occluder",
    .doc = "Makes the entity and its children cast shadows and reflect light.",
    .size = sizeof(occluder),
    .defaults = &(const occluder){ .color = { 160, 160, 160, 255 } },
    .fields =
        (const field[]){
            FIELD(ENUM, occluder, shape,
                  .names = (const char *const[]){ "auto", "collider", "picture", NULL },
                  .doc = "`collider` is its collider or solid tiles, and `picture` what it draws. "
                         "`auto` is the first if it has a collider or is a tilemap."),
            FIELD(COLOR, occluder, color,
                  .doc =
                      "The colour that it reflects. A picture's own colours are multiplied by it."),
            { 0 },
        },
};

const component_type bloom_type = {
    .name = "bloom",
    .doc = "Spreads a glow from the bright parts of its scene, on the GL back end. Of several, the "
           "newest counts.",
    .size = sizeof(bloom),
    .defaults = &(const bloom){ .strength = 1, .threshold = 0.6, .radius = 32 },
    .fields =
        (const field[]){
            FIELD(NUMBER, bloom, strength, .max = 100, .doc = "0 turns it off."),
            FIELD(NUMBER, bloom, threshold, .max = 1,
                  .doc = "What is no brighter than this does not glow."),
            FIELD(NUMBER, bloom, radius, .min = 4, .max = 512,
                  .doc = "About how far the glow reaches, in the view's pixels."),
            { 0 },
        },
};
