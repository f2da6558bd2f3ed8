uniform float height;
uniform vec3 glint;

vec4 shade(vec2 uv) {
    float wave = sin(uv.y * 40.0 + time * 3.0);
    vec4 own = picture(uv + vec2(wave * height / size.x, 0.0));
    return vec4(own.rgb + glint * max(wave, 0.0) * 0.15, own.a);
}
