// A square of ground that was drawn earlier, with its darks deepened, and darkened toward the corners of the view.
//   shape.xy  the place on the print
#import bevy_sprite::mesh2d_view_bindings::view
#import fishtail::common::{Fragment, image}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let out = (in.clip.xy - view.viewport.xy) / view.viewport.zw - 0.5;
    let color = image(in.shape.xy).rgb;
    return vec4f(color * min(0.56 + 3.6 * color.g, 1.05) * (1.08 - 1.35 * dot(out, out)), 1.0);
}
