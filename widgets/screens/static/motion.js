/* exported noticeMoves */
function noticeMoves() {
  return () => {};
}
