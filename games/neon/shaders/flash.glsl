// Turns a sprite white as it is hit.
uniform float flash;

vec4 shade(vec2 uv) {
    vec4 own = picture(uv);
    return vec4(mix(own.rgb, vec3(1.0), flash), own.a);
}
