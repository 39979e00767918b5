// Every vertex is already in its place on the map.
#import bevy_sprite::mesh2d_view_bindings::view
#import fishtail::common::Fragment

@vertex
fn vertex(
    @location(0) at: vec3f,
    @location(1) color: vec4f,
    @location(2) shape: vec4f,
    @location(3) detail: vec4f,
    @location(4) wear: vec4f,
) -> Fragment {
    return Fragment(view.clip_from_world * vec4f(at, 1.0), at.xy, color, shape, detail, wear);
}
