/** The inks of each season. */

const SUMMER = {
  paper: "#efe7d0",
  ink: "#2f2a20",
  ground: "#dfdcab",
  meadows: ["#e6e0ae", "#d7d9a2", "#e3d9a4", "#dbdeb0", "#e9e4b9"],
  /** From the commonest height upward. */
  heights: ["#d8c88e", "#cbb176", "#bb9a62", "#a98452"],
  hollow: "#cfd8a6",
  contour: "#8a6535",
  shadow: [92, 66, 28],
  rolling: "#d9cb97",
  sand: "#f4e4b2",
  sea: "#79aabf",
  shallows: "#d3eae4",
  water: "#86bad2",
  bank: "#3f7896",
  marsh: "#b7cdb0",
  flood: "#a9cdcb",
  reed: "#41705f",
  pastures: ["#b7c885", "#a9bf7a", "#c3cd8c", "#b0c58a", "#cbd093"],
  hedge: "#55743e",
  crops: ["#e6cf82", "#dcc070", "#ead895", "#d8c67e"],
  furrow: "#a0813a",
  grove: "#c6d394",
  scrub: "#c7c68b",
  woods: "#87a562",
  forest: "#6b8d56",
  crowns: ["#759b58", "#80a45f", "#6a9153", "#8aab63"],
  firs: ["#4e7849", "#59834e", "#466f47"],
  glint: "#e4efa6",
  yard: "#ddcaa4",
  street: "#c9b49b",
  roofs: ["#b4553a", "#a2492f", "#bf6a45", "#6f7379", "#b4553a"],
};

/** @typedef {typeof SUMMER} Palette */

/** @type {Palette} */
const AUTUMN = {
  ...SUMMER,
  ground: "#d5d4a0",
  heights: ["#d6c186", "#c7a76b", "#b48e56", "#a07846"],
  hollow: "#c2cc98",
  crops: ["#ead792", "#e3cb7d", "#eee0a6", "#dfcd8c"],
  furrow: "#9a7d38",
  grove: "#c3cb8b",
  woods: "#7f9458",
  crowns: ["#7c9757", "#879d59", "#718f55", "#97a258", "#7c9757", "#aca657", "#769358", "#8c9f5a", "#b39b58"],
  glint: "#f3e9a0",
};

/** @type {Palette} */
const WINTER = {
  ...SUMMER,
  ground: "#f0eee3",
  meadows: ["#f4f2ea", "#ebe9dc", "#eeeadb", "#edeee7", "#f5f4ee"],
  // Snow lies deeper with height, which leaves brown to mean rolling ground.
  heights: ["#f2f1e9", "#f4f4ef", "#f6f7f4", "#f9fafa"],
  hollow: "#e8e8da",
  contour: "#93805f",
  shadow: [74, 84, 104],
  rolling: "#e0d3b1",
  water: "#79b0d0",
  bank: "#35709a",
  marsh: "#c9dad6",
  reed: "#4d7b7c",
  pastures: ["#dfe3d2", "#d6dcc9", "#e6e7d8"],
  hedge: "#6f7f66",
  crops: ["#e8dfc4", "#e0d5b6", "#ede6d0"],
  grove: "#dde2cf",
  scrub: "#dcdac2",
  woods: "#c5d3b4",
  forest: "#9db898",
  crowns: ["#b2c59f", "#bccaa5", "#a9be9a"],
  firs: ["#678b70", "#739578", "#5e8269"],
  glint: "#ffffff",
  yard: "#e3d5bd",
  street: "#d3bda8",
};

/** @param {string | undefined} season */
export const paletteOf = (season) => (season === "winter" ? WINTER : season === "autumn" ? AUTUMN : SUMMER);
