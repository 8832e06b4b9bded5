// Prints the settings of a broker that trusts a new operator, and writes a user's .creds file to the path given.
import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";

const PREFIX = { account: 0, operator: 14 << 3, seed: 18 << 3, user: 20 << 3 };

/** NATS writes keys in base 32, with a CRC-16 (XMODEM) after the bytes. */
function keyText(bytes) {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  const bits = [...bytes, crc & 255, crc >> 8].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (digit) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(digit.padEnd(5, "0"), 2)]);
}

function newKey(type) {
  const { privateKey } = generateKeyPairSync("ed25519");
  const { x, d } = privateKey.export({ format: "jwk" });
  const prefix = PREFIX[type];
  const name = keyText([prefix, ...Buffer.from(x, "base64url")]);
  const seed = keyText([PREFIX.seed | (prefix >> 5), (prefix & 31) << 3, ...Buffer.from(d, "base64url")]);
  return { type, privateKey, name, seed };
}

function token(issuer, subject, claims = {}) {
  const parts = [
    { typ: "JWT", alg: "ed25519-nkey" },
    { iss: issuer.name, sub: subject.name, nats: { type: subject.type, version: 2, ...claims } },
  ];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${sign(null, Buffer.from(text), issuer.privateKey).toString("base64url")}`;
}

const [operator, system, account, user] = ["operator", "account", "account", "user"].map(newKey);
const unlimited = { subs: -1, data: -1, payload: -1 };
const limits = { ...unlimited, conn: -1, mem_storage: -1, streams: -1, consumer: -1 };
const block = (title, text) => `-----BEGIN ${title}-----\n${text}\n------END ${title}------\n`;

writeFileSync(process.argv[2], block("NATS USER JWT", token(account, user, unlimited)) + block("USER NKEY SEED", user.seed));
console.log(`operator: "${token(operator, operator)}"
system_account: "${system.name}"
resolver: MEMORY
resolver_preload: {
  "${system.name}": "${token(operator, system)}"
  "${account.name}": "${token(operator, account, { limits })}"
}`);
