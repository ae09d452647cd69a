// Everything that is drawn is built from elements and text nodes, never from markup.
const MM = 1000;

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

export function drawOverlay(svg, [width, height], objects, lit, pointed) {
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const parts = objects.flatMap((item) => {
    const corners = item.outline.map(([x, y]) => [x * width, y * height]);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const isLit = lit.includes(item.id);
    const outline = shape("polygon", { points: corners.join(" "), class: isLit ? "lit" : item.is_faint ? "faint" : "" });
    const place = { x: (Math.min(...xs) + Math.max(...xs)) / 2, y: Math.min(...ys) - 6, "font-size": width / 48 };
    return objects.length > 24 && !isLit ? [outline] : [outline, shape("text", place, item.name)];
  });
  const rings = pointed.filter(({ pixel }) => pixel).map(({ pixel: [x, y] }) =>
    shape("circle", { cx: x * width, cy: y * height, r: width / 70, class: "pointed" }));
  svg.replaceChildren(...parts, ...rings);
}

// In millimetres, with the operator at the bottom.
export function drawMap(svg, size, objects, { heat = [], arrows = [] } = {}) {
  const [width, depth] = size.map((side) => side * MM);
  const at = ([x, y]) => [x * MM, -y * MM];
  svg.setAttribute("viewBox", `${-width / 2} ${-depth / 2} ${width} ${depth}`);
  svg.replaceChildren(
    shape("rect", { x: -width / 2, y: -depth / 2, width, height: depth, class: "table" }),
    ...heat.map(([x, y, belief]) =>
      shape("circle", { cx: x * MM, cy: -y * MM, r: 20 + 26 * belief, opacity: Math.sqrt(belief), class: "heat" })),
    ...arrows.map((ends) => shape("polyline", { points: ends.map(at).join(" "), class: "arrow" })),
    ...objects.flatMap((item) => [
      shape("polygon", { points: item.outline.map(at).join(" "), fill: item.color, class: item.is_faint ? "faint" : "" }),
      ...(item.mark ? [shape("text", { x: item.centre[0] * MM, y: -item.centre[1] * MM }, item.mark)] : []),
    ]),
  );
}

export function clickedPoint(svg, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [x, y];
}
