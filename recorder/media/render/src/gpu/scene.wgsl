// Colours stay in sRGB throughout, as egui's do.

struct View {
    to_screen: mat4x4f,
    to_sun: mat4x4f,
    // w: the distance at which haze hides half of what is there.
    eye: vec4f,
    // Towards the sun. w: how far a point moves off its surface before it is tested for shadow.
    sun: vec4f,
    // The lowest point that is cut away. w: the square of the cut's radius.
    cut: vec4f,
    // From the eye through the middle of the picture, and from there to its right and top edges.
    ahead: vec4f,
    right: vec4f,
    up: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;

const HAZE = vec3f(0.78, 0.85, 0.92);
const ZENITH = vec3f(0.25, 0.48, 0.84);
const BELOW = vec3f(0.17, 0.20, 0.24);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) colour: vec4f,
}

struct Solid {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat) shaded: vec3f,
    @location(2) @interpolate(flat) sunlight: vec3f,
    // w: how plainly the surface shows its metre squares.
    @location(3) @interpolate(flat) normal: vec4f,
}

@vertex
fn solid_vertex(in: Vertex) -> Solid {
    // Other engines wind their triangles either way, so each is lit on the side that is seen.
    let normal = faceForward(in.normal.xyz, in.position - view.eye.xyz, in.normal.xyz);
    let sky = mix(vec3f(0.70, 0.68, 0.66), vec3f(0.69, 0.73, 0.81), normal.y * 0.5 + 0.5);
    // Walls that face different ways differ even in shade, so corners stay readable indoors.
    let ambient = sky + normal.x * 0.035 + normal.z * 0.07;
    let sun = vec3f(0.47, 0.42, 0.30) * max(dot(normal, view.sun.xyz), 0.0);
    let clip = view.to_screen * vec4f(in.position, 1.0);
    return Solid(clip, in.position, in.colour.rgb * ambient, in.colour.rgb * sun, vec4f(normal, in.normal.w));
}

fn shade(in: Solid) -> vec4f {
    let from_sun = (view.to_sun * vec4f(in.position + in.normal.xyz * view.sun.w, 1.0)).xyz;
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, from_sun.xy * vec2f(0.5, -0.5) + 0.5, min(from_sun.z, 1.0));
    let offset = in.position - view.eye.xyz;
    let far = dot(offset, offset) / (view.eye.w * view.eye.w);

    // Metre squares give a sense of size and speed. They fade before they can shimmer.
    let cell = floor(in.position - in.normal.xyz * 0.013 + 0.007) * step(abs(in.normal.xyz), vec3f(0.72));
    let square = fract((cell.x + cell.y + cell.z) * 0.5) - 0.25;
    let tone = 1.0 + square * in.normal.w * 0.09 / (1.0 + far * 40.0);
    return vec4f(mix((in.shaded + in.sunlight * lit) * tone, HAZE, far / (1.0 + far)), 1.0);
}

fn is_cut(position: vec3f) -> bool {
    let offset = position - view.cut.xyz;
    return offset.y > 0.0 && dot(offset.xz, offset.xz) < view.cut.w;
}

@fragment
fn solid_fragment(in: Solid) -> @location(0) vec4f {
    return shade(in);
}

// Apart from `solid_fragment`, because a shader that can discard loses the early depth test.
@fragment
fn cut_fragment(in: Solid) -> @location(0) vec4f {
    let colour = shade(in);
    if is_cut(in.position) {
        discard;
    }
    return colour;
}

@fragment
fn depth_fragment() -> @location(0) vec4f {
    return vec4f(0.0);
}

@vertex
fn shadow_vertex(in: Vertex) -> @builtin(position) vec4f {
    return view.to_sun * vec4f(in.position, 1.0);
}

struct Glass {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) colour: vec4f,
}

// Brought nearer along its own ray, a point wins against the uneven floor that it lies on.
fn brought_nearer(position: vec3f, strength: f32) -> vec4f {
    let clip = view.to_screen * vec4f(position, 1.0);
    let metres = min(clip.w * 0.02 + 0.08, 0.3) * strength;
    let nearer = view.to_screen * vec4f(position - view.ahead.xyz * metres, 1.0);
    return vec4f(clip.xy, select(clip.z, nearer.z / nearer.w * clip.w, nearer.z > 0.0), clip.w);
}

@vertex
fn glass_vertex(in: Vertex) -> Glass {
    return Glass(brought_nearer(in.position, 1.0), in.position, in.colour);
}

@fragment
fn glass_fragment(in: Glass) -> @location(0) vec4f {
    return select(in.colour, vec4f(0.0), is_cut(in.position));
}

// The floor picture's top left and bottom right corners.
@group(1) @binding(0) var<uniform> picture_corners: array<vec4f, 2>;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;

struct Pictured {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn picture_vertex(@builtin(vertex_index) index: u32) -> Pictured {
    let place = vec2f(f32(index & 1u), f32(index >> 1u));
    let position = mix(picture_corners[0].xyz, picture_corners[1].xyz, vec3f(place.x, 0.0, place.y));
    return Pictured(brought_nearer(position + vec3f(0.0, 0.005, 0.0), 0.1), place);
}

@fragment
fn picture_fragment(in: Pictured) -> @location(0) vec4f {
    let colour = textureSample(picture, picture_sampler, in.place);
    return vec4f(colour.rgb * colour.a, colour.a);
}

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

// One triangle that covers the picture, behind everything else.
@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(place, 1.0, 1.0), place);
}

@fragment
fn sky_fragment(in: Screen) -> @location(0) vec4f {
    let ray = normalize(view.ahead.xyz + view.right.xyz * in.place.x + view.up.xyz * in.place.y);
    let above = mix(HAZE, ZENITH, sqrt(max(ray.y, 0.0)));
    let near_sun = max(dot(ray, view.sun.xyz) - 0.9, 0.0) * 10.0;
    let glow = near_sun * near_sun * near_sun * 0.35 + smoothstep(0.990, 0.994, near_sun);
    return vec4f(mix(above + vec3f(1.0, 0.9, 0.6) * glow, BELOW, smoothstep(0.0, 0.85, -ray.y)), 1.0);
}

@group(0) @binding(3) var finished: texture_2d<f32>;

@fragment
fn copy_fragment(in: Screen) -> @location(0) vec4f {
    return textureLoad(finished, vec2i((in.place * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(finished))), 0);
}
