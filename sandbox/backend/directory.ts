/** The synthetic users and devices that the samples and tests refer to. */

const TEAM_A = "aaaaaaaa-aaaa-4aaa-8aaa-aaaaaaaaaaaa";
const TEAM_B = "bbbbbbbb-bbbb-4bbb-8bbb-bbbbbbbbbbbb";

export const users = [
  {
    userId: TEAM_A,
    firstName: "Field",
    lastName: "Team A",
    avatarUrl: "https://example.org/avatars/team-a.png",
  },
  { userId: TEAM_B, firstName: "Équipe", lastName: "Serre B", avatarUrl: null },
];

export const devices = [
  {
    thingName: "multispeq_01",
    id: "d1d1d1d1-0000-4000-8000-000000000001",
    serialNumber: "MSQ-0001",
    deviceType: "multispeq",
    status: "active",
    createdBy: TEAM_A,
  },
  {
    thingName: "ambyte_07",
    id: "d1d1d1d1-0000-4000-8000-000000000007",
    serialNumber: "AMB-0007",
    deviceType: "ambyte",
    status: "rotating",
    createdBy: TEAM_B,
  },
];
