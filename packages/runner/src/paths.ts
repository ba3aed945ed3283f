/** Where things lie in a results folder. It loads next to nothing. */
export { type FolderPaths, folderPaths, type GamePaths, gamePaths } from "./folder/paths.js";
