// A square of ground that develop.wgsl made, darkened toward the corners of the view.
//   shape.xy  the place on the print
#import bevy_sprite::mesh2d_view_bindings::view
#import fishtail::common::{Fragment, image}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = (in.clip.xy - view.viewport.xy) / view.viewport.zw - 0.5;
    let root = image(in.shape.xy).rgb;
    return vec4f(root * root * (1.134 - 1.42 * dot(out, out)), 1.0);
}
