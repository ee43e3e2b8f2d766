import { layered, type Shape } from "./layered";

self.onmessage = ({ data }: MessageEvent<Shape>) => self.postMessage(layered(data));
