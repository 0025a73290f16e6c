/** The Game view opens a port of this name to the page for each check, and closes it afterwards. */
export const GAME_PORT = 'game';
