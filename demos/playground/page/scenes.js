import clouds from "../../lesson/data/clouds.csv";
import hairline from "../../lesson/data/hairline.csv";
import outlier from "../../lesson/data/outlier.csv";
import rings from "../../lesson/data/rings.csv";
import touching from "../../lesson/data/touching.csv";
import triangles from "../../lesson/data/triangles.csv";
import xor from "../../lesson/data/xor.csv";
import zigzag from "../../lesson/data/zigzag.csv";

/** @type {Record<string, string>} */
export const presets = {
  "Two triangles": triangles,
  "Two clouds": clouds,
  "One outlier": outlier,
  Rings: rings,
  XOR: xor,
  "A hairline gap": hairline,
  "Touching as written": touching,
};

/** @type {{title: string, text: string, table: string, settings: Partial<State>}[]} */
export const scenes = [
  {
    title: "Guess the widest slab",
    text: "Many lines separate these classes. Drag the two square handles to leave the widest empty slab around your line. Then untick “Hide the answers” to see the best one.",
    table: clouds,
    settings: {
      mode: "guess",
      hidden: true,
      line: [
        [3.5, 0],
        [3.2, 6],
      ],
    },
  },
  {
    title: "Hulls and the nearest pair",
    text: "Stretch a band around each class: that is its convex hull. The best line bisects the hulls’ nearest pair, p and q. Drag a point inside a hull and nothing changes. Only the ringed points carry weight.",
    table: clouds,
    settings: { exact: true },
  },
  {
    title: "Duality",
    text: "Turn the direction. Any pair of points, one in each hull, must cross the slab, so no slab is wider than any pair is long. Width meets length only at the optimum. The small panel shows every p − q at once.",
    table: clouds,
    settings: { mode: "direction" },
  },
  {
    title: "Algorithms",
    text: "Each step first chooses, then moves. The pair’s length is an upper bound and the slab’s width a lower one. Gilbert zigzags toward one vertex at a time, MDM also takes weight away, and Wolfe ends exactly.",
    table: zigzag,
    settings: { mode: "steps" },
  },
  {
    title: "One outlier",
    text: "One point has strayed, and the hulls meet. The common point is an average of each class, so it would have to lie on both sides of any separating line. Drag the outlier back until the hulls part.",
    table: outlier,
    settings: {},
  },
  {
    title: "Reduced hulls",
    text: "Cap every weight at μ and each hull shrinks toward its centroid. Slide μ through first contact, and watch ν and C. Compare the two offsets, then try squared slack.",
    table: outlier,
    settings: { margin: "mu", mu: "1/3" },
  },
  {
    title: "Kernels",
    text: "No line separates rings, but lifted by x² + y² a plane does. Drag to turn the view. Then show the classifier with a polynomial or RBF kernel, which lifts the points without ever computing where they go.",
    table: rings,
    settings: { mode: "lift" },
  },
  {
    title: "Arithmetic",
    text: "These hulls are less than 10⁻²⁰ apart. Floats and doubles round the gap away and find an overlap. Fractions do not. The preset “Touching as written” fails the other way.",
    table: hairline,
    settings: { mode: "arithmetic", exact: true },
  },
];
