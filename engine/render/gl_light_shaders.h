// The GLSL of gl_light.c, in the order in which it runs.
#pragma once

#include "engine/render/gl_kit.h"

// clang-format off
static const char capture_vertex_shader[] = GLSL(
    uniform vec4 to_clip;
    in vec2 position;
    in vec4 box, factor;
    in vec3 extra;
    out vec2 place;
    flat out vec4 limits, tint;
    flat out vec3 role;

    void main() {
        int corner = gl_VertexID & 3;
        place = vec2(corner == 1 || corner == 2, corner >= 2);
        limits = vec4(min(box.x, box.z), box.y, max(box.x, box.z), box.w);
        tint = factor;
        role = extra;
        gl_Position = vec4(position * to_clip.xy + to_clip.zw, 0.0, 1.0);
    }
);

static const char capture_shader[] = GLSL(
    uniform sampler2D page;
    in vec2 place;
    flat in vec4 limits, tint;
    flat in vec3 role; // Its strength, 1 if it is solid, and 1 if it is a disc.
    out vec4 result;

    void main() {
        vec2 texel = max(min(mix(limits.xy, limits.zw, place), limits.zw - 0.5), limits.xy);
        vec4 shade = limits.w == 0.0 ? tint : tint * texelFetch(page, ivec2(texel), 0);
        vec2 out_from_middle = 2.0 * place - 1.0;
        // A disc fades to its rim, so that it does not flicker as it moves. Its mean is 1.
        float profile = mix(1.0, 2.0 * max(1.0 - dot(out_from_middle, out_from_middle), 0.0), role.z);
        result = vec4(shade.rgb * shade.rgb / max(shade.a, 1e-3) * role.x * profile, shade.a * role.y);
    }
);

static const char sampling_shared[] = GLSL(
    uniform sampler2D walls;
    uniform ivec4 samples; // Along a side of a cell.
    uniform vec4 view;     // Its corners, in cells.
    uniform vec4 sizes;    // Of half a cell and of a glowing skin in pixels, and the margin in cells.

    ivec2 sample_at(int x, int y) {
        return ivec2(gl_FragCoord.xy) * samples.x + ivec2(x, y);
    }

    // What lies at the edge of the margin gives no light, so that it does not pop into being.
    float presence() {
        vec2 outside = max(view.xy - gl_FragCoord.xy, gl_FragCoord.xy - view.zw);
        vec2 fade = clamp(2.0 - 2.0 * outside / sizes.z, 0.0, 1.0);
        return fade.x * fade.y;
    }
);

static const char gather_shader[] = GLSL(
    uniform sampler2D glow;

    void main() {
        vec3 free = vec3(0.0);
        vec3 skin = vec3(0.0);
        float cover = 0.0;
        for (int y = 0; y < samples.x; y++) {
            for (int x = 0; x < samples.x; x++) {
                float wall = texelFetch(walls, sample_at(x, y), 0).a;
                vec4 given = min(texelFetch(glow, sample_at(x, y), 0), 6e4);
                free += given.rgb * (1.0 - wall);
                skin += given.rgb * min(given.a, wall);
                cover += wall;
            }
        }
        float count = float(samples.x * samples.x);
        // A wall as thick as a cell fills half of one at the least, wherever it lies.
        float passes = sqrt(max(1.0 - 2.0 * cover / count, 0.0));
        vec3 given = mix(skin / max(cover, 1e-3) * sizes.y, free / count * sizes.x, passes);
        result = vec4(min(given * presence(), 3e4), passes);
    }
);

// The colour of each cell's walls, times how much of it they cover.
static const char surface_shader[] = GLSL(
    void main() {
        result = vec4(0.0);
        for (int y = 0; y < samples.x; y++) {
            for (int x = 0; x < samples.x; x++) {
                result += texelFetch(walls, sample_at(x, y), 0);
            }
        }
        result *= vec4(vec3(presence()), 1.0) / float(samples.x * samples.x);
    }
);

// Reflected light is kept in the cell that it came through, so it cannot leave by a wall's far side.
static const char reflect_shader[] = GLSL(
    uniform sampler2D surfaces;

    void main() {
        ivec2 cell = ivec2(gl_FragCoord.xy);
        vec3 cones[8];
        for (int i = 0; i < 8; i++) {
            cones[i] = arriving(cell, i);
        }
        vec4 sum = vec4(0.0);
        for (int side = 0; side < 9; side++) {
            ivec2 toward = ivec2(side % 3, side / 3) - 1;
            vec4 wall = texelFetch(surfaces, clamp(cell + toward, ivec2(0), grid.xy - 1), 0);
            wall *= side == 4 ? 0.0 : side % 2 == 0 ? 0.05 : 1.0;
            vec3 falling = vec3(0.0);
            for (int i = 0; i < 8; i++) {
                falling += cones[i] * max(-dot(heading(i), vec2(toward)), 0.0);
            }
            // Under even light from all sides, those cosines add up to 2.613.
            sum += vec4(wall.rgb * falling / (2.613 * max(length(vec2(toward)), 1.0)), wall.a);
        }
        result = vec4(sum.rgb / max(sum.a, 1e-4), 1.0);
    }
);

// The mean of the light from all sides, and in alpha whether any can get in.
static const char resolve_shader[] = GLSL(
    uniform sampler2D cells;

    void main() {
        ivec2 cell = ivec2(gl_FragCoord.xy);
        vec3 sum = vec3(0.0);
        for (int i = 0; i < 8; i++) {
            sum += arriving(cell, i);
        }
        float passes = texelFetch(cells, cell, 0).a;
        result = passes > 0.0 ? vec4(min(sum / (8.0 * passes), 1e3), 1.0) : vec4(0.0);
    }
);

// Takes light one cell further into walls. At their surface a cell takes that of its darkest open
// neighbour, which keeps a thin wall from lighting its far side when the map is smoothed. So does an
// open cell that meets another only at the point where two walls do.
static const char spread_shader[] = GLSL(
    uniform sampler2D light;
    uniform vec4 step; // What is kept, and 1 at the surface.

    void main() {
        vec4 near[9];
        vec4 sum = vec4(0.0);
        vec3 least = vec3(1e3);
        for (int i = 0; i < 9; i++) {
            ivec2 at = ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1;
            near[i] = texelFetch(light, clamp(at, ivec2(0), textureSize(light, 0) - 1), 0);
            sum += near[i];
            least = near[i].a > 0.0 ? min(least, near[i].rgb) : least;
        }
        result = near[4];
        for (int i = 0; i < 9; i += 2) {
            bool pinched = step.y * near[i].a > near[i / 3 * 3 + 1].a + near[3 + i % 3].a;
            result.rgb = pinched ? min(result.rgb, near[i].rgb) : result.rgb;
        }
        if (result.a == 0.0 && sum.a > 0.0) {
            result = vec4(step.x * (step.y > 0.0 ? least : sum.rgb / sum.a), 1.0);
        }
    }
);

static const char finish_shader[] = GLSL(
    uniform sampler2D light;
    uniform vec4 ambient; // And in alpha, the exposure.

    void main() {
        vec3 found = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb;
        result = vec4(sqrt(ambient.rgb * ambient.rgb + ambient.a * found), 1.0);
    }
);
// clang-format on
