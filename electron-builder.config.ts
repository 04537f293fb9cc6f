import type { Configuration } from "electron-builder";

// An installer is built on the system that it is for, since npm installs only that system's sentence splitter.
const { platform, arch } = process;

export default {
  appId: "app.tercet",
  productName: "Tercet",
  artifactName: "Tercet-${version}-${os}-${arch}.${ext}",
  directories: { output: "dist" },
  icon: "resources/icon.png",
  publish: null,
  files: [
    "out/*/**",
    "resources/**",
    "LICENSE",
    `!node_modules/onnxruntime-node/bin/*/!(${platform}){,/**}`,
    `!node_modules/onnxruntime-node/bin/*/${platform}/!(${arch}){,/**}`,
    `!node_modules/fs-native-extensions/prebuilds/!(${platform}-${arch}){,/**}`,
    // These are for the Bare runtime.
    "!node_modules/bare-*/prebuilds{,/**}",
  ],
  // Native code needs real files: the addons, the libraries beside them, and weights.
  asarUnpack: ["**/*.node", "node_modules/onnxruntime-node/bin/**", "resources/**"],
  npmRebuild: false,
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    // Changing a fuse breaks the signature, without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },
  mac: { target: "dmg", category: "public.app-category.productivity" },
  win: { target: "nsis" },
  nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
  // The command's name is taken by the command line.
  linux: { target: "AppImage", category: "Science", executableName: "tercet-desktop" },
} satisfies Configuration;
