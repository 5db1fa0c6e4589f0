/** English, for the pages that help a player to get better. */
export default {};
