package dev.taintd.workload;

import dev.taintd.admission.Admission;
import dev.taintd.model.Ref;
import dev.taintd.owner.DaemonSet;
import dev.taintd.store.Store;
import dev.taintd.web.input.Input;
import dev.taintd.web.input.MetaInput;
import dev.taintd.web.input.PodInput;
import org.springframework.stereotype.Service;

@Service
public class DaemonSetService extends WorkloadService<DaemonSet> {

    DaemonSetService(Store store, Admission admission, OwnedPods pods) {
        super(DaemonSet.KIND, store, admission, pods);
    }

    @Override
    public DaemonSet read(Input in, Ref path) {
        DaemonSet daemonSet = new DaemonSet(MetaInput.meta(in, path), PodInput.template(in.get("template")));
        in.rejectOthers(MetaInput.READ_ONLY);
        return daemonSet;
    }
}
