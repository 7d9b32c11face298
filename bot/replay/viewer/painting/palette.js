// The two seasons of the lake and of the meadow, and a colour for each seat.

export const THRIVING = {
  sick: false,
  sky: ["#0b1038", "#22307a"],
  moon: "#fff6dc",
  moonlight: "#6f92ff",
  ground: ["#0b3a2e", "#14593a", "#0d4531"],
  grass: "#3f8f55",
  blossoms: ["#fbf2dc", "#f5a3bb", "#f6c453"],
  water: ["#2a49a8", "#1e348a", "#121d5c"],
  wave: "#9db8f5",
  steps: ["#f3e3c0", "#d9b98a", "#b58f62"],
  petal: ["#fff7ee", "#f9b9cb", "#d92f6b"],
  petalLine: "#a81f52",
  pad: ["#9ccb6b", "#3f9655", "#1b6444"],
  vein: "#cfe79a",
  leaf: ["#7dba4e", "#3d9146"],
  youngLeaf: ["#b5d465", "#6cae48"],
  leafLine: "#0a3324",
  crowns: [
    ["#0a3327", "#3f9655", "#f6a63a"],
    ["#0d3f3a", "#5fb08a", "#fbf2dc"],
    ["#173d1f", "#86b548", "#f27a9d"],
  ],
};

export const SICKENED = {
  sick: true,
  sky: ["#1c1216", "#5a2f27"],
  moon: "#d9683c",
  moonlight: "#c2401c",
  ground: ["#33291b", "#5a4828", "#3d3120"],
  grass: "#8a7440",
  blossoms: ["#8a7a58", "#7a5c40", "#9c8448"],
  water: ["#6a6a3c", "#474d33", "#262c24"],
  wave: "#b4b077",
  steps: ["#c4b495", "#9c8864", "#75623f"],
  petal: ["#cdbb94", "#a3825a", "#5e3b26"],
  petalLine: "#3d2718",
  pad: ["#a8934e", "#7a6534", "#4d3c20"],
  vein: "#c4b077",
  leaf: ["#a08440", "#75592b"],
  youngLeaf: ["#bfa458", "#8c7236"],
  leafLine: "#2b1f12",
  crowns: [
    ["#2b2214", "#75602f", "#4d3c20"],
    ["#2b261c", "#7d7350", "#4d3c20"],
    ["#33230f", "#99702f", "#4d3c20"],
  ],
};

/** A `grassy` season has a pasture of the colours in `water`, and a sun for its `moon`. */
export const IN_FLOWER = {
  ...THRIVING,
  grassy: true,
  sky: ["#d9667a", "#f9cf8a"],
  moon: "#fff1b8",
  moonlight: "#fff6dc",
  water: ["#5c9e45", "#3f8a42", "#23683a"],
  wave: "#d5ec9a",
};

export const GRAZED_BARE = {
  ...SICKENED,
  grassy: true,
  water: ["#b08a52", "#96703f", "#6b4a2a"],
  wave: "#3d2718",
};

const SEAT_COLOURS = [
  ...["#e8912d", "#d6406f", "#27a59a", "#9166cc", "#e3c03a", "#4a9be0", "#cf3f30", "#7db544"],
  ...["#f08fb0", "#5fcfd6", "#b5733a", "#b548b0", "#3f8f5a", "#f0a985", "#7480e0", "#b8b0a0"],
];

export const colourOf = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];
