// A journey planner, whose profiles try the gate. planner.json holds the changes made to it.
"use strict";

const SIDE = 24;
const STOPS = SIDE * SIDE;

/** @typedef {{to: number, minutes: number}} Link */
/** @typedef {{stop: number, minutes: number}} Arrival */

/** @param {number} day @returns {string} */
function timetable(day) {
  const rows = [];
  for (let stop = 0; stop < STOPS; stop++) {
    for (const step of [1, SIDE, STOPS - 1, STOPS - SIDE]) {
      rows.push(`${stop},${(stop + step) % STOPS},${1 + ((stop * step + day) % 17)}`);
    }
  }
  return rows.join("\n");
}

/** @param {string} text @returns {Link[][]} */
function readNetwork(text) {
  const network = Array.from({ length: STOPS }, () => []);
  for (const row of text.split("\n")) {
    const [from, to, minutes] = row.split(",").map(Number);
    network[from].push({ to, minutes });
  }
  return network;
}

/** @param {Arrival[]} heap @param {Arrival} arrival */
function enqueue(heap, arrival) {
  let i = heap.length;
  for (; i > 0 && heap[(i - 1) >> 1].minutes > arrival.minutes; i = (i - 1) >> 1) {
    heap[i] = heap[(i - 1) >> 1];
  }
  heap[i] = arrival;
}

/** @param {Arrival[]} heap @returns {Arrival} */
function dequeue(heap) {
  const first = heap[0];
  const last = heap.pop();
  let i = 0;
  for (let child = 1; child < heap.length; child = 2 * i + 1) {
    if (child + 1 < heap.length && heap[child + 1].minutes < heap[child].minutes) child++;
    if (heap[child].minutes >= last.minutes) break;
    heap[i] = heap[child];
    i = child;
  }
  if (heap.length > 0) heap[i] = last;
  return first;
}

/** @param {Link[][]} network @param {number} start @returns {Map<number, number>} */
function explore(network, start) {
  const reached = new Map();
  const heap = [{ stop: start, minutes: 0 }];
  while (heap.length > 0) {
    const { stop, minutes } = dequeue(heap);
    if (reached.has(stop)) continue;
    reached.set(stop, minutes);
    for (const link of network[stop]) {
      enqueue(heap, { stop: link.to, minutes: minutes + link.minutes });
    }
  }
  return reached;
}

/** @param {Map<number, number>} reached @returns {number} */
function fares(reached) {
  let sum = 0;
  for (const minutes of reached.values()) {
    for (let zone = 0; zone < 16; zone++) sum = (sum * 7 + minutes * zone) % 100003;
  }
  return sum;
}

/** @param {number} minutes @returns {string} */
function clock(minutes) {
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/** @param {Map<number, number>} reached @returns {string} */
function board(reached) {
  return [...reached].map(([stop, minutes]) => `${stop} ${clock(minutes)}`).join("\n");
}

/** @param {number} day @returns {number} */
function planDay(day) {
  const network = readNetwork(timetable(day));
  let size = 0;
  for (let trip = 0; trip < 6; trip++) {
    const reached = explore(network, (day * 31 + trip) % STOPS);
    size += fares(reached) + board(reached).length;
  }
  return size;
}

for (let day = 0; day < 150; day++) planDay(day);
