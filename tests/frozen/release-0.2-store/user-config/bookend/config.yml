personal: "~/memory"
