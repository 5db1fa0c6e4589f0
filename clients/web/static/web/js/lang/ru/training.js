/** @type {import("../../core/i18n.js").Translation<typeof import("../en/training.js").default>} */
export default {};
