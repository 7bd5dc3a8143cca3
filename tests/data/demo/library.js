// A small program to profile: node library.js [--scan]
// With --scan, findBook searches a list in place of a map, which is the regression to find.
const scan = process.argv.includes('--scan');
const books = Array.from({ length: 1500 }, (_, i) => ({ isbn: `978-${i * 7919}`, title: `Volume ${i}` }));
const shelf = new Map(books.map((book) => [book.isbn, book]));

function findBook(isbn) {
  if (!scan) return shelf.get(isbn);
  for (let i = 0; i < books.length; i++) if (books[i].isbn === isbn) return books[i];
}

function lateFee(days) {
  let fee = 0;
  for (let day = 1; day <= days; day++) fee += Math.sqrt(day) * 0.05;
  return fee;
}

function slugify(title) {
  return title.toLowerCase().replace(/[^a-z0-9]+/g, '-');
}

function renderReceipt(book, fee) {
  return JSON.stringify({ slug: slugify(book.title), fee: fee.toFixed(2) });
}

function returnBook(n) {
  const book = findBook(books[(n * 31) % books.length].isbn);
  return renderReceipt(book, lateFee(n % 700));
}

function main() {
  const receipts = [];
  for (let n = 0; n < 150000; n++) receipts[n % 20000] = returnBook(n);
  globalThis.receipts = receipts;
}

main();
