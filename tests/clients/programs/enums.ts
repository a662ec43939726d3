// An enum without fields does all that one of TypeScript's own does.
import { Button, type Input, Weapon, packInput, unpackInput } from "./deep.js";

function check(what: string, holds: boolean) {
    if (!holds) console.log(`wrong: ${what}`);
}

// It compiles only if the cases are known to be all.
function verb(button: Button): string {
    switch (button) {
        case Button.Back:
            return "back";
        case Button.Duck:
            return "duck";
        case Button.Jump:
            return "jump";
        default:
            return button satisfies never;
    }
}

const jump: Button.Jump = Button.Jump;
// @ts-expect-error A variant is a type of its own.
const duck: Button.Jump = Button.Duck;
const fromNumber: Button = Number("1"), unlisted: Weapon = Number("7"), toNumber: number = Button.Back;
const labels: Record<Button, string> = { [Button.Back]: "b", [Button.Duck]: "d", [Button.Jump]: "j" };
const name: keyof typeof Button = "Jump";
const input: Input = unpackInput(packInput({ button: fromNumber, weapon: unlisted, held: true }));

check("values", `${jump} ${duck} ${toNumber}` === "1 0 -1");
check("names by number", `${Button[1]} ${Button[-1]} ${Button[input.button]} ${Weapon[unlisted]}` === "Jump Back Jump undefined");
check("numbers by name", Button[name] === 1);
check("keys", Object.keys(Button).sort().join() === "-1,0,1,Back,Duck,Jump");
check("a switch", verb(input.button) + labels[input.button] === "jumpj");
check("an unlisted number", input.weapon === unlisted);
console.log("done");
