// A ring that runs out from a point, bending the picture and parting its colours.
uniform vec2 center; // In pixels.
uniform float age;   // From 0 to 1.

vec4 shade(vec2 uv) {
    vec2 away = uv * size - center;
    float behind = (length(away) - age * 700.0) / 60.0;
    vec2 bend = away / max(length(away), 1.0) * behind * exp(-behind * behind) * 36.0 * (1.0 - age) / size;
    return vec4(picture(uv + bend * 1.3).r, picture(uv + bend).g, picture(uv + bend * 0.7).b, 1.0);
}
