// The ground and the walls. They are drawn once for each square of a map, so this can afford to be slow.
//   shape.x    the pattern, numbered as `Pattern` in `theme.rs`
//   shape.y    how far inside its own edge a place is, in inches; on a flank, its share of the way down
//   shape.z    how far inside a wall; less than 0 on the floor
//   shape.w    how far the nearest wall's face is turned toward the light, from -1 to 1
//   detail.xy  for the edge of a wall: how far along it, and its width if both sides show
//   detail.z   1 in the rain
#import fishtail::common::{Fragment, TO_LIGHT, noise, ramp, ease, off_beat}

const ASPHALT = 0;
const SLABS = 1;
const COBBLES = 2;
const CRUST = 3;
const PLATES = 4;
const DIRT = 5;
const GRAVEL = 6;
const SAND = 7;
const GRASS = 8;
const SNOW = 9;
const ICE = 10;
const OIL = 11;
const WATER = 12;
const CLIFF = 13;
const STANDS = 14;
const BANKING = 15;
const FALLOUT = 16;
const SLAG = 17;
const CROPS = 18;
const BARRIER = 19;
const MASONRY = 20;
const RAIL = 21;
const HEDGE = 22;
const TIMBER = 23;
const SHADOW = 24;
const FLANK = 25;

// What every pattern is made from.
struct Place {
    at: vec2f,
    pixel: f32,
    broad: vec4f,
    middle: vec4f,
    fine: vec4f,
    // How far the fine and the middle noise slope toward the light.
    bumps: vec4f,
    swells: vec4f,
    grain: f32,
    // What `worn` gives, which several patterns want and is slow.
    wear: f32,
}

fn hash(cell: vec2f) -> vec2f {
    var mixed = fract(cell.xyx * vec3f(0.1031, 0.103, 0.0973));
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.xx + mixed.yz) * mixed.zy);
}

// Among scattered cells: the way from the nearest one's middle, the distance to its edge, and a number of its own.
fn cells(at: vec2f) -> vec4f {
    var nearest = vec4f(0.0, 0.0, 9.0, 0.0);
    var second = 9.0;
    for (var index = 0; index < 9; index++) {
        let cell = floor(at) + vec2f(f32(index % 3 - 1), f32(index / 3 - 1));
        let own = hash(cell);
        let way = at - cell - 0.1 - own * 0.8;
        let far = length(way);
        second = min(second, max(far, nearest.z));
        nearest = select(nearest, vec4f(way, far, fract(own.x * 17.0)), far < nearest.z);
    }
    return vec4f(nearest.xy, second - nearest.z, nearest.w);
}

// 1 within `width` of a line, which fades as it gets thinner than a pixel.
fn groove(away: f32, width: f32, pixel: f32) -> f32 {
    return saturate((width - away) / pixel + 0.5) * min(2.0 * width / pixel, 1.0);
}

// The stains, cracks and grit of anything paved.
fn worn(it: Place, to_crack: f32) -> f32 {
    let shattered = ease(0.5, 0.68, it.middle.g * 0.55 + it.broad.g * 0.45);
    let crack = groove(to_crack * 0.55, 0.016 * shattered * (0.3 + it.fine.g), it.pixel);
    let stains = ease(0.66, 0.85, it.middle.g * 0.6 + it.broad.b * 0.4 + it.fine.g * 0.1);
    let tone = (0.62 + 0.76 * it.broad.r) * (0.8 + 0.4 * it.middle.g) * (0.82 + 0.36 * it.grain);
    return tone * (1.0 + it.bumps.r * 0.55 + it.swells.g * 0.35) * (1.0 - 0.72 * crack) * (1.0 - 0.3 * stains);
}

fn asphalt(it: Place) -> f32 {
    let cell = floor(it.at / 7.0);
    let own = hash(cell + 40.0);
    let out = abs(it.at - (cell + 0.3 + own * 0.4) * 7.0) - 0.55 - own.yx * 1.1;
    let edge = max(out.x, out.y) + (it.fine.r - 0.5) * 0.05;
    let mend = select(1.0, (1.0 - 0.2 * step(edge, 0.0)) * (1.0 - 0.45 * groove(abs(edge), 0.018, it.pixel)), hash(cell).x < 0.3);
    // Pale stones show where the top has worn away.
    let stones = step(0.965, it.grain) * ease(0.4, 0.7, it.middle.r) * ramp(0.04, 0.015, it.pixel);
    return it.wear * mend * (1.0 + 0.4 * stones);
}

fn slabs(it: Place, side: f32) -> f32 {
    let seam = min(off_beat(it.at.x - 0.5, side), off_beat(it.at.y - 0.5, side));
    let own = hash(floor((it.at - 0.5) / side)).x;
    return it.wear * (0.86 + 0.28 * own) * (1.0 - 0.42 * groove(seam, 0.016, it.pixel)) * (0.84 + 0.16 * ease(0.0, 0.3 * it.middle.r, seam));
}

fn plates(it: Place) -> f32 {
    let to_rivet = length(vec2f(off_beat(it.at.x - 0.5, 2.0), off_beat(it.at.y - 0.5, 2.0)) - 0.13);
    let tread = sin((it.at.x + it.at.y) * 26.0) * sin((it.at.x - it.at.y) * 26.0) * ramp(0.05, 0.025, it.pixel);
    return slabs(it, 2.0) * (1.0 + 0.045 * tread + 0.7 * groove(to_rivet, 0.03, it.pixel));
}

fn cliff(it: Place, depth: f32, facing: f32, color: vec3f) -> vec3f {
    let height = sqrt(max(depth + (it.middle.r - 0.5) * min(depth * 1.3, 1.8) + (it.fine.b - 0.5) * 0.14, 0.0)) * 2.7;
    let ledge = fract(height);
    let is_face = ease(0.62, 0.5, ledge) * ramp(6.2, 5.9, height);
    let face = (0.55 + 0.42 * facing) * (0.3 + 1.1 * ledge) * (0.7 + 0.6 * it.fine.b);
    let top = 0.72 + 0.07 * min(floor(height), 6.0) + 0.4 * it.broad.r * ramp(4.0, 7.0, height);
    let stratum = mix(vec3f(1.0, 0.78, 0.7), vec3f(1.05, 1.08, 1.05), hash(vec2f(min(floor(height), 6.0), 3.0)).x);
    return color * stratum * mix(top, face, is_face) * (1.0 + it.bumps.b * 0.5 + it.swells.r * 1.1) * (0.9 + 0.2 * it.grain);
}

fn water(it: Place, inside: f32, color: vec3f) -> vec3f {
    let wave = noise(it.at * vec2f(0.05, 0.16) + (it.fine.rg - 0.5) * 0.035);
    let crest = ease(0.022, 0.0, abs(wave.r - 0.6)) * ease(0.4, 0.7, wave.g);
    let shallows = ease(1.2, 0.0, inside);
    let foam = ease(0.2, 0.02, inside + (it.fine.b - 0.5) * 0.3);
    return color * (0.6 + 0.7 * wave.g + shallows * 0.6) + vec3f(0.1, 0.15, 0.19) * (crest * 0.8 + foam);
}

// Black and wet: it mirrors the lamps in long streaks, with a little of a thin film's rainbow in them.
fn oil(it: Place, inside: f32, color: vec3f) -> vec3f {
    let across = it.at.x * 0.55 - it.at.y * 0.83 + it.middle.r * 0.5 + 0.5 * ease(0.4, 0.0, inside);
    let streak = ease(0.42, 0.0, off_beat(across, 1.5)) + 0.6 * ease(0.07, 0.0, off_beat(across + 0.55, 1.5));
    let film = 0.7 + 0.3 * cos(vec3f(0.0, 2.1, 4.2) + across * 9.0 + it.middle.g * 8.0);
    return color + vec3f(0.07, 0.08, 0.115) * film * (streak + 0.12) * ease(0.0, 0.25, inside);
}

// The top of a wall, seen from `edge` inches in. Its bevel takes the light.
fn wall(pattern: i32, it: Place, along: f32, edge: f32, facing: f32, color: vec3f) -> vec3f {
    var top = color * (0.8 + 0.4 * it.middle.r) * (0.92 + 0.16 * it.grain);
    switch pattern {
        case BARRIER: {
            let is_yellow = saturate((0.115 - off_beat(along + edge, 0.46)) / it.pixel + 0.5);
            let stripes = mix(vec3f(0.012), vec3f(0.85, 0.58, 0.03), is_yellow);
            let paint = saturate((0.125 - edge) / it.pixel + 0.5) * ease(0.22, 0.34, it.fine.g);
            top = mix(top * (1.0 - 0.6 * groove(off_beat(along, 1.0), 0.012, it.pixel)), stripes, paint);
        }
        case MASONRY: {
            let course = floor(edge / 0.135);
            let stone = along / 0.36 + course * 0.43;
            let joint = min(off_beat(stone, 1.0) * 0.36, off_beat(edge, 0.135));
            top *= (0.65 + 0.7 * hash(vec2f(floor(stone), course)).x) * (1.0 - 0.7 * groove(joint, 0.012, it.pixel)) * (1.0 + it.bumps.r);
        }
        case RAIL: {
            let post = groove(off_beat(along, 0.8), 0.05, it.pixel);
            top = mix(top * (0.22 + 0.9 * post), top * (1.1 + 0.5 * sin(edge * 70.0)), saturate((0.14 - edge) / it.pixel + 0.5));
        }
        case TIMBER: {
            let plank = along / 0.16;
            top *= (0.6 + 0.8 * hash(vec2f(floor(plank), 1.0)).x) * (1.0 - 0.75 * groove(off_beat(along, 0.16), 0.012, it.pixel));
        }
        default: {
            top *= (0.3 + 1.1 * it.fine.b) * (1.0 + it.bumps.b * 2.0) * (0.7 + 0.6 * it.grain) * (1.0 + facing * ease(0.3, 0.0, edge) * 0.6);
        }
    }
    return top * mix(1.0, 0.75 + 0.65 * facing, ease(0.06, 0.015, edge));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pattern = i32(in.shape.x + 0.5);
    let pixel = max(fwidth(in.at.x), 0.001);
    let depth = in.shape.z;
    let facing = in.shape.w;
    var inside = in.shape.y;
    if pattern == SHADOW {
        return vec4f(0.0, 0.0, 0.0, max(0.84 * ease(-0.2, 0.12, inside), 0.55 * pow(ramp(-0.9, 0.0, depth), 3.0)));
    }

    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8);
    var it: Place;
    it.at = in.at;
    it.pixel = pixel;
    it.broad = noise(in.at / 61.0);
    it.middle = noise(turned * in.at / 17.0);
    it.fine = noise(in.at / 3.1);
    it.bumps = it.fine - noise((in.at + TO_LIGHT * 0.035) / 3.1);
    it.swells = it.middle - noise(turned * (in.at + TO_LIGHT * 0.2) / 17.0);
    it.grain = hash(floor(in.at / max(pixel, 0.014))).x;
    let grit = 0.84 + 0.32 * it.grain;

    // The sizes of cobbles, pebbles, and the plates of a crust, of ice or of cracked pavement.
    var warp = 0.14;
    var across = 1.1;
    switch pattern {
        case COBBLES: { across = 0.2; }
        case GRAVEL: { across = 0.085; }
        case CRUST, SLAG: { across = 1.25; }
        case ICE: { across = 2.1; }
        default: { warp = 0.4; }
    }
    let cell = cells(in.at / across + (it.fine.rg - 0.5) * warp);
    it.wear = worn(it, cell.z);

    var color = in.color.rgb;
    var opacity = in.color.a;
    // How far its edge wanders, and how far it frays, in inches.
    var edge = vec2f(0.0);
    switch pattern {
        case ASPHALT: { color *= asphalt(it); }
        case SLABS: { color *= slabs(it, 4.0); }
        case PLATES: { color *= plates(it); }
        case COBBLES: {
            let stone = (0.87 + 0.26 * cell.w) * (0.7 + 0.3 * ease(0.0, 0.2, cell.z)) * (1.0 + 0.25 * dot(cell.xy, TO_LIGHT));
            color *= mix(0.88, stone, ramp(0.12, 0.04, pixel)) * (0.7 + 0.6 * it.broad.r) * (0.85 + 0.3 * it.middle.g) * grit;
        }
        case CRUST: {
            let ridge = groove(cell.z, 0.035, pixel) * ease(0.3, 0.6, it.middle.g);
            color *= (0.78 + 0.44 * it.broad.r) * (0.94 + 0.1 * cell.w) * (1.0 - 0.3 * ridge) * (1.0 + it.bumps.r * 0.4 + it.swells.r * 0.5) * (0.93 + 0.14 * it.grain);
        }
        case DIRT: {
            color *= (0.65 + 0.7 * it.broad.g) * (0.75 + 0.5 * it.middle.r) * (1.0 + it.bumps.r * 0.9 + it.swells.g) * grit;
            edge = vec2f(0.3, 0.22);
        }
        case GRAVEL: {
            let pebble = (0.55 + 0.9 * cell.w) * (1.0 + 0.6 * dot(cell.xy, TO_LIGHT));
            color *= mix(1.0, pebble, 0.75 * ramp(0.08, 0.025, pixel)) * (0.65 + 0.7 * it.middle.r) * (1.0 + it.swells.r);
            edge = vec2f(0.45, 0.4);
        }
        case SAND: {
            let ripple = sin((in.at.y + in.at.x * 0.45 + it.middle.r * 1.6) * 17.0) * ease(0.35, 0.7, it.middle.g) * ramp(0.12, 0.04, pixel);
            color *= (0.75 + 0.5 * it.broad.r) * (1.0 + 0.11 * ripple + it.swells.r * 1.2) * grit;
            edge = vec2f(0.45, 0.35);
        }
        case GRASS, CROPS: {
            let furrow = select(0.0, ease(0.12, 0.3, off_beat(in.at.y + in.at.x * 0.2, 0.6)) * ease(2.0, 2.4, depth), pattern == CROPS);
            color = mix(color, color * vec3f(1.9, 1.25, 0.7), ease(0.45, 0.8, it.broad.g * 0.6 + it.middle.r * 0.4));
            color = mix(color, color.ggb * vec3f(0.75, 0.42, 0.7), furrow);
            color *= (0.6 + 0.8 * it.fine.g) * (0.7 + 0.6 * it.grain) * (1.0 + it.bumps.b * 0.7);
            edge = vec2f(0.16, 0.14);
        }
        case SNOW: {
            let lit = it.swells.r * 1.9 + it.bumps.r * 0.35;
            color *= (1.0 + lit * vec3f(1.15, 0.95, 0.65)) * (0.85 + 0.3 * it.broad.r) * (0.95 + 0.1 * it.grain + 0.7 * step(0.996, it.grain));
            color *= 0.8 + 0.2 * ease(0.0, 0.35, inside);
            edge = vec2f(0.35, 0.12);
        }
        case ICE: {
            let glare = ease(0.8, 0.0, off_beat(in.at.x + in.at.y * 0.7 + it.broad.r * 3.0, 4.3));
            color = color * (0.55 + 0.7 * it.middle.r + 0.4 * glare) + vec3f(0.22, 0.28, 0.32) * (groove(cell.z, 0.012, pixel) + ease(0.3, 0.0, inside) * it.fine.r);
            edge = vec2f(0.15, 0.0);
        }
        case OIL: {
            inside += (it.middle.r - 0.5) * 0.9 + (it.middle.b - 0.6) * 0.5;
            color = oil(it, inside, color);
            // Drops lie around it, on ground that has soaked some up.
            let drop = ease(0.0, 0.03, noise(in.at / 2.3).b - 0.82 + inside * 0.3);
            let film = saturate(inside / pixel + 0.5) * (0.72 + 0.2 * ease(0.0, 0.5, inside));
            opacity *= max(max(film, 0.8 * drop), 0.45 * ease(-0.3, 0.0, inside)) * ramp(-0.55, -0.45, in.shape.y);
            inside = 1.0;
        }
        case WATER: {
            color = water(it, inside, color);
            edge = vec2f(0.2, 0.0);
        }
        case CLIFF: {
            color = cliff(it, depth, facing, color) * vec3f(0.86, 0.92, 1.0);
            edge = vec2f(0.12, 0.0);
        }
        case STANDS: {
            let row = mix(0.4, fract((depth - 0.6) / 0.52), step(pixel, 0.13));
            color *= (0.25 + 0.75 * ease(0.0, 0.45, row)) * (1.0 + 0.9 * ease(0.86, 0.95, row)) * (0.8 + 0.4 * it.middle.r);
        }
        case BANKING: {
            let line = max(groove(abs(inside - 0.12), 0.035, pixel), 0.3 * groove(off_beat(depth, 1.0), 0.014, pixel));
            color = mix(color * it.wear * (1.0 + (0.45 + 0.4 * facing) * ramp(-6.0, 0.0, depth)), vec3f(0.5, 0.42, 0.16), line * it.middle.g);
        }
        case FALLOUT: {
            let vein = ease(0.035, 0.0, abs(it.middle.r + (it.fine.r - 0.5) * 0.1 - 0.5));
            color *= 0.1 + 0.25 * it.middle.g + 0.7 * vein * it.fine.g + 0.7 * ease(0.3, 0.0, inside);
            edge = vec2f(0.3, 0.0);
        }
        case SLAG: {
            let melt = ease(0.42, 0.66, it.broad.r * 0.5 + it.middle.r * 0.5) * ease(0.7, 1.6, depth);
            let hot = ease(0.04 + 0.5 * melt * melt, 0.0, cell.z * (0.6 + it.fine.r)) * melt;
            color = color * (0.5 + 0.8 * cell.w) * (1.0 + it.bumps.b) * grit + vec3f(4.0 * hot, 1.5 * hot * hot * hot + 0.25 * hot, 0.1 * hot * hot);
        }
        case FLANK: {
            let grime = noise(vec2f(in.detail.x * 0.45, inside * 0.02));
            let joint = groove(off_beat(in.detail.x, 1.0), 0.016, pixel);
            color *= (0.62 + 0.16 * facing) * (1.0 - 0.55 * inside) * (0.55 + 0.9 * grime.g) * (1.0 - 0.65 * joint) * grit;
            inside = (0.94 - inside) * 0.3;
        }
        default: {
            inside = select(inside, min(inside, in.detail.y - inside), in.detail.y > 0.0);
            color = wall(pattern, it, in.detail.x, inside, select(facing, -facing, inside < in.shape.y), color);
            inside += select(0.0, (it.fine.b - 0.62) * 0.22, pattern == HEDGE);
        }
    }

    // Rain darkens the ground, and lies in its hollows.
    let pool = ease(0.56, 0.62, it.middle.g * 0.65 + it.broad.b * 0.35) * step(depth, 0.0);
    color = mix(color, mix(color * 0.72, color * 0.55 + vec3f(0.02, 0.032, 0.05) * (0.4 + 1.6 * it.broad.r), pool), in.detail.z);

    inside += edge.x * ((it.middle.b - 0.5) * 0.7 + (it.fine.r - 0.5) * 0.6);
    opacity *= saturate((inside + edge.y * (it.grain * 0.6 + it.fine.g * 0.9 - 0.75)) / max(pixel, edge.y * 0.8) + 0.5);
    return vec4f(max(color, vec3f(0.0)), 1.0) * opacity;
}
